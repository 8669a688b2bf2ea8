# Serves an engine that is only functions: Rscript engine.R FOLDER_OF_THIS_FILE ENGINE

local(envir = new.env(parent = baseenv()), {
  words <- commandArgs(trailingOnly = TRUE)
  for (file in c("json.R", "worker.R")) sys.source(file.path(words[1], file), environment())

  parameters <- function(f) formals(args(f))[names(formals(args(f))) != "..."]
  has_no_default <- function(default) identical(default, quote(expr = ))

  greeting <- function() {
    functions <- Filter(is.function, as.list(globalenv()))
    list(
      operations = lapply(functions, function(f) as.list(names(parameters(f)))),
      required = lapply(functions, function(f) as.list(names(Filter(has_no_default, parameters(f))))),
      conventions = as.list(globalenv()$CONVENTIONS),
      versions = c(list(R = as.character(getRversion())), as.list(globalenv()$VERSIONS))
    )
  }

  reply_to <- function(request) {
    start <- proc.time()[["elapsed"]]
    outcome <- attempt(do.call(request$operation, request$arguments, envir = globalenv()))
    if (is.null(outcome$error)) return(list(answer = outcome$value, seconds = proc.time()[["elapsed"]] - start))
    is_declined <- grepl("is not implemented yet", outcome$text, fixed = TRUE) # by .NotYetImplemented()
    if (is_declined) list(unsupported = TRUE) else list(error = outcome$text)
  }

  silence()
  options(device = function(...) grDevices::pdf(NULL))
  loaded <- attempt(source(words[2], chdir = TRUE, keep.source = TRUE, encoding = "UTF-8"))
  hello <- if (is.null(loaded$error)) greeting() else list(error = loaded$text)
  send(c(list(protocol = 1), Filter(length, hello)))
  serve(reply_to)
})
