# From a script or a notebook to its top-level statements, leaving out what R cannot parse.

ASSIGNMENTS <- c("<-", "=", "<<-")

# A notebook is stored as its cells. A script is one cell.
cells_of <- function(path, label) {
  lines <- sub("^\ufeff", "", readLines(path, warn = FALSE, encoding = "UTF-8"))
  if (grepl("[.](ipynb|Rmd)$", path)) return(from_json(lines))
  list(list(source = paste(lines, collapse = "\n"), label = label, was_run = FALSE, first_line = 1))
}

statements_of <- function(cell, report) {
  lines <- c(character(cell$first_line - 1), strsplit(cell$source, "\r\n?|\n")[[1]])
  whole <- parse_lines(lines, 1, length(lines), cell$label)
  blocks <- if (inherits(whole, "error")) parse_blocks(lines, cell$label, report) else list(whole)
  in_block <- function(block) {
    lapply(seq_along(block), function(at) {
      place <- paste0(cell$label, ", line ", attr(block, "srcref")[[at]][1])
      c(list(code = block[at], place = place, was_run = cell$was_run), usage(block[[at]]))
    })
  }
  do.call(c, lapply(blocks, in_block))
}

# The expressions, or the error. Lines keep their numbers.
parse_lines <- function(lines, first, last, label) {
  text <- c(character(first - 1), lines[seq(first, length.out = last - first + 1)])
  tryCatch(parse(text = text, srcfile = srcfilecopy(label, text), keep.source = TRUE), error = identity)
}

# A block starts in the first column, and goes on for as long as it is unfinished.
parse_blocks <- function(lines, label, report) {
  ends <- c(grep("^[^[:space:]#)}]", lines[-1]), length(lines))
  blocks <- list()
  first <- 1
  while (length(later <- ends[ends >= first])) {
    for (last in later) {
      block <- parse_lines(lines, first, last, label)
      if (!inherits(block, "error") || !grepl("end of input|INCOMPLETE", conditionMessage(block))) break
    }
    if (inherits(block, "error")) {
      report(syntax_error(block, label, first))
      last <- later[1]
    } else {
      blocks <- c(blocks, list(block))
    }
    first <- last + 1
  }
  blocks
}

syntax_error <- function(error, label, line) {
  cause <- sub("^.*:[0-9]+:[0-9]+: ", "", strsplit(conditionMessage(error), "\n")[[1]][1])
  list(text = paste0("SyntaxError: ", cause, " (", label, ", in the statement at line ", line, ")"))
}

# What a statement reads and changes, among the global names.
usage <- function(code) {
  is_definition <- is_call(code, ASSIGNMENTS) && is_call(code[[3]], "function")
  parameters <- if (is_definition) names(code[[3]][[2]])
  inner <- targets(code, c("<-", "="), in_functions = TRUE)
  # In a function, `store$k <- 1` changes a global environment, unless `store` is the function's own.
  altered <- setdiff(roots(inner), c(parameters, roots(Filter(Negate(is.call), inner))))
  list(
    is_definition = is_definition,
    is_stub = is_definition && does_nothing(code[[3]][[3]]),
    reads = setdiff(names_in(if (is_definition) code[[3]] else code), parameters),
    binds = roots(targets(code, c(ASSIGNMENTS, "for"), in_functions = FALSE)),
    alters = c(altered, roots(targets(code, "<<-", in_functions = TRUE)))
  )
}

is_call <- function(code, names) is.call(code) && is.name(code[[1]]) && as.character(code[[1]]) %in% names

parts_of <- function(code) Filter(function(part) is.call(part) || is.pairlist(part), as.list(code))

# Unlike all.names(), this looks at the defaults of parameters, and at strings, as in do.call("helper").
names_in <- function(code) {
  words <- Filter(function(part) is.name(part) || is.character(part), as.list(code))
  unique(unlist(c(lapply(words, as.character), lapply(parts_of(code), names_in))))
}

# The left sides of the assignments.
targets <- function(code, operators, in_functions) {
  if (!is.call(code) || (!in_functions && is_call(code, "function"))) return(list())
  own <- if (is_call(code, operators)) list(code[[2]])
  c(own, do.call(c, lapply(parts_of(code), targets, operators, in_functions), quote = TRUE))
}

# The names that they change: `table` for names(table)[1].
roots <- function(sides) {
  root <- function(side) if (is.call(side) && length(side) > 1) root(side[[2]]) else as.character(side)[1]
  vapply(sides, root, "", USE.NAMES = FALSE)
}

does_nothing <- function(code) {
  if (is_call(code, c("{", "return"))) return(all(vapply(as.list(code)[-1], does_nothing, TRUE)))
  is.null(code) || identical(code, NA) || is_call(code, c(".NotYetImplemented", "stop", "fail"))
}

# A real function is not replaced by a stub, nor by a version that its author never ran if it was run.
without_drafts <- function(statements) {
  was_run <- list()
  Filter(x = statements, function(statement) {
    if (!statement$is_definition) return(TRUE)
    name <- statement$binds[1]
    if (!is.null(was_run[[name]]) && (statement$is_stub || (was_run[[name]] && !statement$was_run))) return(FALSE)
    if (!statement$is_stub) was_run[[name]] <<- statement$was_run
    TRUE
  })
}
