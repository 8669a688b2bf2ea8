# The line protocol, from R's side.
#
# A program that speaks it loads json.R and this file into an environment of its own, beside `baseenv()`.
# The user's code runs in the global environment, and may then give any meaning to any name.

requests <- file("stdin", "r")

# The next message, or NULL at the end.
receive <- function() {
  line <- readLines(requests, 1)
  if (length(line)) from_json(line)
}

# What the user's code prints goes nowhere.
silence <- function() if (sink.number() == 0) sink(nullfile())

send <- function(message) {
  silence()
  cat("\n", to_json(message), "\n", sep = "", file = getConnection(1))
  flush(getConnection(1))
}

# Give each request to `reply_to`, which returns the fields of the reply.
serve <- function(reply_to) {
  while (!is.null(request <- receive())) {
    set.seed(request$random_seed %% .Machine$integer.max)
    send(c(list(id = request$id), reply_to(request)))
  }
}

# The innermost line of the user's code among these calls, or NULL.
place_in <- function(calls) {
  for (call in rev(calls)) {
    lines <- attr(call, "srcref")
    if (!is.null(lines)) return(paste0(basename(attr(lines, "srcfile")$filename), ", line ", lines[1]))
  }
}

# Either list(value = ) or list(error = , text = ), where the text gives the place.
attempt <- function(work) {
  place <- NULL
  locate <- function(error) place <<- place_in(sys.calls())
  tryCatch(
    list(value = suppressWarnings(suppressMessages(withCallingHandlers(work, error = locate)))),
    error = function(error) {
      text <- paste("Error:", substr(conditionMessage(error)[1], 1, 300))
      list(error = error, text = if (is.null(place)) text else paste0(text, " (", place, ")"))
    }
  )
}
