# Loading a student's files one statement at a time, so that an accident costs only that statement.

MOST_PROBLEMS <- 20
ANY_NAME <- "*"

loader <- list2env(list(
  folder = getwd(),
  opened = NULL, # the files being loaded
  problems = list(),
  lost = list(), # the names that a failed statement was to define, each with its mishap
  views = list()
))

load_submission <- function(file, wanted, avoided) {
  loader$avoided <- avoided
  setwd(dirname(file))
  histories <- load_file(basename(file), unique(wanted))
  loader$views <- Filter(length, lapply(histories, function(history) history$view()))
}

# Gives the history of each wanted function. With none wanted, another file may ask for any name.
load_file <- function(file, wanted = character()) {
  path <- normalizePath(file, winslash = "/")
  if (path %in% loader$opened) return()
  loader$opened <- c(loader$opened, path)
  on.exit(loader$opened <- setdiff(loader$opened, path))
  cells <- cells_of(path, substring(path, nchar(loader$folder) + 2))
  statements <- without_drafts(do.call(c, lapply(cells, statements_of, note)))
  histories <- sapply(wanted, new_history, statements, simplify = FALSE)
  kept <- relevant(statements, if (length(wanted)) wanted else unlist(lapply(statements, `[[`, "binds")))
  for (at in seq_along(statements)) {
    for (history in histories) history$before(at)
    if (kept[at] && is_safe(statements[[at]])) {
      run_statement(statements[[at]])
      for (history in histories) history$after()
    }
  }
  invisible(histories)
}

# After two accidents, no statement is run that calls one of the student's functions or loops.
is_safe <- function(statement) {
  is_plain <- statement$is_definition || !any(statement$reads %in% c(defined_functions(), "while", "repeat"))
  !statement$place %in% loader$avoided && (length(loader$avoided) < 2 || is_plain)
}

run_statement <- function(statement) {
  say(running = statement$place, is_import = any(c("library", "require") %in% statement$reads))
  outcome <- attempt(eval(statement$code, globalenv()))
  if (!is.null(outcome$error)) {
    note(explain(outcome), if ("library" %in% statement$reads) ANY_NAME else statement$binds)
  }
}

note <- function(mishap, lost = NULL) {
  for (name in lost) loader$lost[[name]] <- mishap
  if (length(loader$problems) < MOST_PROBLEMS || !is.null(mishap$missing)) {
    loader$problems <- c(loader$problems, list(mishap))
  }
}

# The error's text, with the earlier error that caused it, and the package for want of which it happened.
explain <- function(outcome) {
  text <- gsub(loader$folder, ".", outcome$text, fixed = TRUE)
  if (inherits(outcome$error, "packageNotFoundError")) return(list(text = text, missing = outcome$error$package))
  unknown <- regmatches(text, regexec("could not find function \"(.+?)\"|object '(.+?)' not found", text))[[1]]
  cause <- if (length(unknown)) loader$lost[[paste0(unknown[2], unknown[3])]]
  if (is.null(cause) && length(unknown) && nzchar(unknown[2])) cause <- loader$lost[[ANY_NAME]]
  if (is.null(cause)) return(list(text = text))
  list(text = paste0(text, ", because of ", cause$text), missing = cause$missing)
}

defined_functions <- function() union(names(loader$views), names(Filter(is.function, as.list(globalenv()))))

# The function, with the global names put back as they were when its author used it.
turn_to <- function(question) {
  name <- intersect(names_for(question), names(loader$views))[1]
  if (!identical(name, loader$facing)) list2env(loader$views[[name]], globalenv())
  loader$facing <- name
  loader$views[[name]][[name]]
}
