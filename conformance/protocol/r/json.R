# JSON, with nothing but R itself.

# Reading ----

OUTSIDE_STRINGS <- '"(?:[^"\\\\]++|\\\\.)*+"(*SKIP)(*FAIL)|'
AS_CALLS <- c("\\[" = "items(", "\\{" = "fields(", "[]}]" = ")", ":" = "=")

# Lists of numbers become vectors, lists of those become matrices, and so on.
items <- function(...) {
  values <- list(...)
  if (length(values) == 0 || !all(vapply(values, is.numeric, TRUE))) return(lapply(values, as_vector))
  shapes <- unique(lapply(values, dim))
  if (length(shapes) > 1) return(lapply(values, as_vector))
  stacked <- array(unlist(values), c(shapes[[1]], length(values)))
  depth <- length(dim(stacked))
  aperm(stacked, c(depth, seq_len(depth - 1)))
}

# The field "class" is the object's class, as in {"class": "hclust", "merge": ...}.
fields <- function(...) {
  values <- lapply(list(...), as_vector)
  structure(values[names(values) != "class"], class = values[["class"]])
}

as_vector <- function(value) if (length(dim(value)) == 1) as.vector(value) else value

# JSON differs from R's own calls only by its punctuation, so R's parser does the work.
from_json <- function(text) {
  for (sign in names(AS_CALLS)) {
    text <- gsub(paste0(OUTSIDE_STRINGS, sign), AS_CALLS[[sign]], text, perl = TRUE)
  }
  eval(str2lang(text), list(true = TRUE, false = FALSE, null = NULL, Infinity = Inf))
}

# Writing ----

DEEPEST <- 8

# A vector of one value is written as that value, unless it is marked with I().
to_json <- function(value, depth = 0) {
  value <- as_basic(value)
  if (is.null(value)) return("null")
  if (depth > DEEPEST || !(is.atomic(value) || is.list(value))) {
    return(json_strings(paste0("<", class(value)[1], ">")))
  }
  texts <- if (is.list(value)) vapply(value, to_json, "", depth + 1) else json_scalars(value)
  if (length(dim(value)) > 1) return(json_array(array(texts, dim(value))))
  if (has_fields(value)) return(joined("{", paste0(json_strings(names(value)), ":", texts), "}"))
  if (is.atomic(value) && length(value) == 1 && !inherits(value, "AsIs")) texts else joined("[", texts, "]")
}

# R's usual objects, as vectors, matrices and lists.
as_basic <- function(value) {
  if (!is.object(value) || inherits(value, "AsIs")) return(value)
  if (inherits(value, c("dendrogram", "twins"))) return(unclass(stats::as.hclust(value)))
  if (inherits(value, c("dist", "Matrix"))) return(as.matrix(value))
  if (is.factor(value)) return(utils::type.convert(as.character(value), as.is = TRUE))
  if (is.data.frame(value)) return(as.matrix(data.frame(lapply(value, as_basic))))
  unclass(value)
}

# Names that are row numbers, or that come twice, tell nothing about a vector.
has_fields <- function(value) {
  keys <- names(value)
  are_words <- is.list(value) || (length(value) > 1 && !any(grepl("^[0-9]*$", keys)))
  length(keys) > 0 && are_words && !anyNA(keys) && !anyDuplicated(keys)
}

json_scalars <- function(values) {
  if (is.logical(values)) return(ifelse(is.na(values), "NaN", ifelse(values, "true", "false")))
  if (!is.numeric(values)) return(json_strings(as.character(values)))
  texts <- sprintf("%.17g", as.double(values))
  texts[is.na(values)] <- "NaN"
  sub("Inf", "Infinity", texts, fixed = TRUE)
}

json_strings <- function(texts) {
  texts <- gsub("[[:cntrl:]]+", " ", iconv(enc2utf8(texts), "UTF-8", "UTF-8", sub = "?"))
  sprintf('"%s"', gsub('(["\\\\])', "\\\\\\1", texts))
}

json_array <- function(texts) {
  rows <- apply(texts, 1, if (length(dim(texts)) > 2) json_array else function(row) joined("[", row, "]"))
  joined("[", rows, "]")
}

joined <- function(opening, texts, closing) paste0(opening, paste(texts, collapse = ","), closing)
