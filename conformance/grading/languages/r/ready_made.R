# Watching calls to ready-made clustering, and misleading them to see whether an answer depends on them.

NUDGE <- 2^-36 # as in python/ready_made.py

# Each shelf is a package, and a regular expression for its functions. These are watched for every question.
EVERY_JOB <- list(
  list("stats", "hclust|kmeans"), list("cluster", "agnes"), list("fastcluster", "hclust(.vector)?"),
  list("flashClust", "flashClust|hclust"), list("amap", "hcluster|Kmeans"), list("factoextra", "hcut|eclust")
)

watch <- list2env(list(shelves = list(), is_inside = FALSE))

shelves_of <- function(question) c(EVERY_JOB, Filter(function(shelf) shelf[[3]] == "r", question$ready_made))

is_on <- function(shelf, package, name) shelf[[1]] == package & grepl(paste0("^(", shelf[[2]], ")$"), name)

# A probe may `record` the arguments of ready-made functions, `replay` those, or `nudge` them.
begin_watch <- function(question, probe) {
  watch$shelves <- shelves_of(question)
  watch$allowed <- unlist(question$allow)
  watch$probe <- if (is.null(probe)) "" else probe
  watch$used <- NULL
  if (watch$probe != "replay") watch$recorded <- list()
}

# Wrap the functions of a package as soon as it is loaded, before anything takes them from it.
watch_packages <- function(questions) {
  lapply(unique(do.call(c, unname(lapply(questions, shelves_of)))), function(shelf) {
    wrap <- function(...) {
      home <- asNamespace(shelf[[1]])
      for (name in ls(home)[is_on(shelf, shelf[[1]], ls(home))]) {
        replace_binding(name, watched(shelf[[1]], name, home[[name]]), home)
      }
    }
    if (isNamespaceLoaded(shelf[[1]])) wrap() else setHook(packageEvent(shelf[[1]], "onLoad"), wrap)
  })
}

watched <- function(package, name, f) {
  force(f)
  full_name <- paste0(package, "::", name)
  function(...) {
    arguments <- list(...)
    is_its_job <- any(vapply(watch$shelves, is_on, TRUE, package, name))
    if (watch$is_inside || !is_its_job || any(c(package, name, full_name) %in% watch$allowed)) return(f(...))
    watch$used <- union(watch$used, full_name)
    watch$is_inside <- TRUE
    state <- globalenv()$.Random.seed # the student's own draws must not depend on the probe
    on.exit({
      watch$is_inside <- FALSE
      assign(".Random.seed", state, globalenv())
    })
    do.call(function(...) f(...), probed(full_name, arguments), quote = TRUE)
  }
}

probed <- function(name, arguments) {
  earlier <- watch$recorded[[name]]
  if (watch$probe == "record") watch$recorded[[name]] <- c(earlier, list(arguments))
  if (watch$probe == "replay" && length(earlier)) {
    watch$recorded[[name]] <- earlier[-1]
    return(earlier[[1]])
  }
  nudged <- function(value) if (is.double(value) && length(value) > 1) value * (1 + NUDGE) else value
  if (watch$probe == "nudge") lapply(arguments, nudged) else arguments
}
