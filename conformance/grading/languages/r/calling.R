# How a student's function is called: with the question's arguments in order, each in its form.

# The names under which the function may be defined.
names_for <- function(question) unlist(question[["functions"]])

rows_of <- function(table) if (is.matrix(table)) lapply(seq_len(nrow(table)), function(i) table[i, ]) else table
members_of <- function(labels) split(seq_along(labels), labels)
groups_of <- function(labels) unname(members_of(labels))

FORMS <- list(
  array = identity, lists = rows_of, tuples = rows_of,
  dataframe = function(table) as.data.frame(if (is.matrix(table)) table else t(table)),
  members = members_of, groups = groups_of, sets = groups_of
)

in_form <- function(given) {
  if (is.null(given$form)) return(given$value)
  convert <- FORMS[[sub("^dict of ", "", given$form)]]
  if (!given$is_several) return(convert(given$value))
  # Tables of one size arrive as one array.
  tables <- if (is.list(given$value)) given$value else asplit(given$value, 1)
  lapply(tables, function(table) convert(unclass(table)))
}

call_function <- function(f, question, arguments) {
  returned <- lapply(arguments$calls, function(sent) {
    given <- stats::setNames(lapply(sent, in_form), sprintf("argument%d", seq_along(sent)))
    # Through names, so that a message about the call does not spell out every number.
    do.call(f, lapply(names(given), as.name), envir = list2env(given, parent = globalenv()))
  })
  list(returned = returned)
}
