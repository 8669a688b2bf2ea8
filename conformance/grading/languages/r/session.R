# One submission's process: read the brief, load the file, then answer the cases.
# Its messages are those of python/session.py.

local(envir = new.env(parent = baseenv()), {
  folders <- commandArgs(trailingOnly = TRUE)
  parts <- c("parsing.R", "history.R", "loading.R", "surroundings.R", "ready_made.R", "calling.R")
  for (file in c(file.path(folders[2], c("json.R", "worker.R")), file.path(folders[1], parts))) {
    sys.source(file, environment())
  }

  clock <- function() sum(proc.time()[c("user.self", "sys.self")])
  say <- function(...) send(list(..., clock = clock()))

  # The grader asks this when time is up.
  say_where <- function(interruption) {
    say(at = place_in(sys.calls()))
    tryInvokeRestart("resume")
  }

  outcome_of <- function(question, arguments) {
    outcome <- attempt(call_function(turn_to(question), question, arguments))
    if (is.null(outcome$error)) return(outcome)
    mishap <- explain(outcome)
    is_out_of_memory <- grepl("cannot allocate|memory exhausted", outcome$text)
    list(error = mishap$text, missing = mishap$missing, is_out_of_memory = is_out_of_memory)
  }

  reply_to <- function(request) {
    question <- brief$questions[[request$operation]]
    begin_watch(question, request$arguments[["probe"]])
    outcome <- outcome_of(question, request$arguments)
    grDevices::graphics.off()
    list(answer = c(outcome, list(ready_made = as.list(watch$used))), clock = clock())
  }

  say(pid = Sys.getpid())
  withCallingHandlers(interrupt = say_where, {
    brief <- receive()
    watch_packages(brief$questions)
    arrange()
    set.seed(0)
    load_submission(brief$file, unlist(lapply(brief$questions, names_for)), unlist(brief$avoided))
    say(
      defined = as.list(defined_functions()),
      problems = lapply(loader$problems, `[[`, "text"),
      missing = as.list(unlist(lapply(loader$problems, `[[`, "missing")))
    )
    serve(reply_to)
  })
})
