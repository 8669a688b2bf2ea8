# What a script expects of RStudio or of a desk, made harmless and the same in every run.

USUAL_PACKAGES <- c("methods", "datasets", "utils", "grDevices", "graphics", "stats")
START <- 1.7e9 # in seconds since 1970
TICK <- 0.001 # from one look at the clock to the next

nothing <- function(...) invisible(NULL)

replace_binding <- function(name, value, home) {
  unlockBinding(name, home)
  assign(name, value, home)
  lockBinding(name, home)
}

arrange <- function() {
  # The sandbox has no second process. Packages such as utils ask for one as they load, and can do without.
  replace_binding("Sys.which", function(names) structure(character(length(names)), names = names), baseenv())
  for (package in USUAL_PACKAGES) library(package, character.only = TRUE)
  in_turn <- function(X, FUN, ..., mc.cores, mc.preschedule, mc.set.seed) {
    f <- match.fun(FUN)
    lapply(X, f, ...)
  }
  setHook(packageEvent("parallel"), function(...) replace_binding("mclapply", in_turn, asNamespace("parallel")))
  options(device = function(...) grDevices::pdf(NULL), keep.source = TRUE)
  attach(c(harmless(), repeatable()), name = "surroundings", warn.conflicts = FALSE)
}

harmless <- function() {
  ignored <- c(
    "View", "install.packages", "setwd", "Sys.sleep", "browser", "closeAllConnections", "dev.off", "dev.new",
    "png", "jpeg", "pdf", "svg", "x11", "X11", "windows", "quartz"
  )
  end <- function(...) stop("it called quit()")
  c(
    sapply(ignored, function(name) nothing),
    list(q = end, quit = end, source = source_by_statements, require = require_and_note, stopifnot = forgiving_check)
  )
}

# The path may be one on the student's own machine.
source_by_statements <- function(file, ...) {
  name <- basename(chartr("\\", "/", file))
  handed_in <- list.files(loader$folder, recursive = TRUE, full.names = TRUE)
  found <- c(file[file.exists(file)], handed_in[tolower(basename(handed_in)) == tolower(name)])
  if (length(found) == 0) stop("the file ", name, " was not handed in")
  load_file(found[1])
}

require_and_note <- function(package, ..., character.only = FALSE) {
  name <- if (character.only) package else as.character(substitute(package))
  outcome <- attempt(library(name, character.only = TRUE))
  if (!is.null(outcome$error)) note(explain(outcome), ANY_NAME)
  invisible(is.null(outcome$error))
}

# Comparing with a library fails under another tie rule, and must not end the function.
forgiving_check <- function(...) tryCatch(stopifnot(...), error = function(error) if (!length(watch$used)) stop(error))

repeatable <- function() {
  ticks <- 0
  now <- function() START + TICK * (ticks <<- ticks + 1)
  list(
    Sys.time = function() .POSIXct(now()),
    Sys.Date = function() as.Date(.POSIXct(now())),
    Sys.getpid = function() 5000000L,
    proc.time = function() replace(proc.time(), 1:3, now() - START),
    set.seed = function(seed, ...) set.seed(if (is.null(seed)) sample.int(1e9, 1) else seed, ...)
  )
}
