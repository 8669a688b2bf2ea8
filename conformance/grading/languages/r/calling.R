# How a student's function is called: with the question's arguments, in order.

# The names under which the function may be defined.
names_for <- function(question) unlist(question[["function"]])

call_function <- function(f, question, arguments) {
  given <- arguments[unlist(question$arguments)]
  # Through names, so that a message about the call does not spell out every number.
  do.call(f, lapply(names(given), as.name), envir = list2env(given, parent = globalenv()))
}
