# Which statements the graded functions may depend on, and how each function stood when its author used it.

# Through these, a statement can change anything.
FAR_REACHING <- c(
  "library", "require", "source", "sys.source", "load", "attach", "data", "options", "assign", "list2env", "eval",
  "dir.create", "setClass", "setGeneric", "setMethod", "setRefClass", "p_load"
)
LOOKS_UP_ANYTHING <- c("get", "get0", "mget", "eval", "exists")

# These names, those that their definitions use, and so on.
reached <- function(names, statements) {
  definitions <- Filter(function(each) each$is_definition, statements)
  defined <- vapply(definitions, function(each) each$binds[1], "")
  generics <- sub("[.].*", "", defined) # through which an S3 method is called
  repeat {
    used <- lapply(definitions[defined %in% names | generics %in% names], `[[`, "reads")
    if (all(unlist(used) %in% names)) return(names)
    names <- union(names, unlist(used))
  }
}

# Definitions, and whatever may change something that the wanted names lead to. The rest are demonstrations.
relevant <- function(statements, wanted) {
  changes <- function(statement) {
    called <- reached(statement$reads, statements)
    c(statement$binds, statement$alters, unlist(lapply(statements, function(each) {
      if (each$is_definition && any(each$binds %in% called)) each$alters
    })))
  }
  kept <- vapply(statements, function(each) each$is_definition, TRUE)
  changed <- lapply(statements, function(each) if (!each$is_definition) changes(each))
  is_far_reaching <- vapply(statements, function(each) any(each$reads %in% FAR_REACHING), TRUE)
  needed <- reached(wanted, statements)
  while (!any(needed %in% LOOKS_UP_ANYTHING)) {
    joining <- !kept & (is_far_reaching | vapply(changed, function(names) any(names %in% needed), TRUE))
    if (!any(joining)) return(kept)
    kept <- kept | joining
    needed <- reached(union(needed, unlist(lapply(statements[joining], `[[`, "reads"))), statements)
  }
  rep(TRUE, length(statements))
}

# The statements that use the function. If none does, the one that takes a helper of it for another.
moments <- function(name, statements) {
  is_definition <- vapply(statements, function(each) each$is_definition, TRUE)
  defined <- lapply(statements, function(each) if (each$is_definition) each$binds)
  start <- max(0, which(vapply(defined, function(names) name %in% names, TRUE)))
  is_later <- seq_along(statements) > start
  uses <- Filter(function(at) name %in% reached(statements[[at]]$reads, statements), which(is_later & !is_definition))
  if (length(uses)) return(uses)
  own <- reached(name, statements)
  helpers <- intersect(own, unlist(defined[!is_later]))
  others <- Filter(function(at) !any(defined[[at]] %in% own), which(is_later & is_definition))
  is_taken <- function(at) {
    any(intersect(defined[[at]], helpers) %in% unlist(lapply(statements[others[others > at]], `[[`, "reads")))
  }
  Find(is_taken, which(is_later & is_definition))
}

# Follows the global names, from the definition of one function on.
new_history <- function(name, statements) {
  uses <- moments(name, statements)
  latest <- list() # since the function was defined, less the accidents
  used <- list() # when it was last used
  holds <- function() !is.null(latest[[name]]) && identical(globalenv()[[name]], latest[[name]])
  list(
    before = function(at) if (at %in% uses && holds()) used <<- latest,
    after = function() {
      now <- as.list(globalenv(), all.names = TRUE)
      if (is.function(now[[name]]) && !holds()) {
        latest <<- now
        used <<- list()
      } else if (length(latest)) {
        # A later cell often reuses a function's name for its result.
        displaced <- setdiff(names(Filter(is.function, latest)), names(Filter(is.function, now)))
        latest[setdiff(names(now), displaced)] <<- now[setdiff(names(now), displaced)]
      }
    },
    view = function() c(latest[setdiff(names(latest), names(used))], used)
  )
}
