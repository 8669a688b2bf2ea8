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
  histories <- sapply(unique(wanted), new_history, simplify = FALSE)
  load_file(basename(file), histories)
  loader$views <- Filter(length, lapply(histories, function(history) history$view()))
}

# With no histories to follow, another file may ask for any name.
load_file <- function(file, histories = list()) {
  path <- normalizePath(file, winslash = "/")
  if (path %in% loader$opened) return()
  loader$opened <- c(loader$opened, path)
  on.exit(loader$opened <- setdiff(loader$opened, path))
  cells <- cells_of(path, substring(path, nchar(loader$folder) + 2))
  statements <- without_drafts(do.call(c, lapply(cells, statements_of, note)))
  wanted <- if (length(histories)) names(histories) else unlist(lapply(statements, `[[`, "binds"))
  kept <- relevant(statements, wanted)
  for (at in seq_along(statements)) {
    statement <- statements[[at]]
    uses <- if (!statement$is_definition) reached(statement$reads, statements)
    for (name in names(histories)) histories[[name]]$before(name %in% uses)
    if (kept[at] && is_safe(statement)) {
      run_statement(statement)
      for (history in histories) history$after()
    }
  }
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
