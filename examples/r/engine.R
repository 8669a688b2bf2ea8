# R's stats and cluster packages as an engine:  clusterspec run --command "Rscript engine.R"
# An argument names the variant of Ward to use: "Rscript engine.R ward.D" shows why ward.D2 exists.
library(jsonlite)

ward <- c(commandArgs(trailingOnly = TRUE), "ward.D2")[1]

# R numbers the leaves -1..-n and the steps 1..n-1; the protocol numbers them 0..n-1 and n..2n-2.
as_merges <- function(tree) {
  n <- length(tree$height) + 1
  ids <- ifelse(tree$merge < 0, -tree$merge - 1, tree$merge + n - 1)
  sizes <- rep(1, n)
  for (row in seq_len(n - 1)) sizes[n + row] <- sum(sizes[ids[row, ] + 1])
  cbind(ids, tree$height, sizes[-seq_len(n)])
}

as_hclust <- function(merges) {
  n <- nrow(merges) + 1
  ids <- merges[, 1:2, drop = FALSE]
  structure(list(merge = ifelse(ids < n, -ids - 1, ids - n + 1), height = merges[, 3]), class = "hclust")
}

as_dist <- function(points = NULL, dissimilarity = NULL, metric = "euclidean") {
  if (is.null(points)) as.dist(dissimilarity) else dist(points, metric)
}

agglomerate <- function(method, ...) {
  d <- as_dist(...)
  if (method %in% c("centroid", "median")) d <- d^2 # as ?hclust asks
  hclust(d, switch(method, ward = ward, weighted = "mcquitty", method))
}

operations <- list(
  distances = function(points, metric) as.matrix(dist(points, metric)),
  linkage = function(...) as_merges(agglomerate(...)),
  linkage_labels = function(k, ...) unname(cutree(agglomerate(...), k)),
  cut = function(merges, k) unname(cutree(as_hclust(merges), k)),
  cut_at_height = function(merges, height) unname(cutree(as_hclust(merges), h = height)),
  standardize = function(points, scaling) if (scaling == "z-score") scale(points)[, , drop = FALSE],
  silhouette = function(labels, ...) cluster::silhouette(labels + 1, as_dist(...))[, "sil_width"],
  kmedoids = function(k, ...) {
    d <- as_dist(...)
    if (k == attr(d, "Size")) return(NULL) # pam needs fewer clusters than points
    fit <- cluster::pam(d, k)
    list(fit$id.med - 1, unname(fit$clustering))
  },
  kmeans = function(points, k, seed) {
    if (k == nrow(points)) return(NULL) # Hartigan-Wong, R's default, needs fewer classes than points
    set.seed(seed)
    fit <- kmeans(points, k, iter.max = 1000)
    list(fit$centers, fit$cluster, unbox(fit$tot.withinss))
  }
)

say <- function(message) {
  cat(toJSON(message, digits = NA, na = "null"), "\n", sep = "")
  flush(stdout())
}

data <- c("points", "dissimilarity", "metric")
say(list(
  protocol = unbox(1),
  operations = list(
    distances = c("points", "metric"), linkage = c(data, "method"), linkage_labels = c(data, "method", "k"),
    cut = c("merges", "k"), cut_at_height = c("merges", "height"), kmeans = c("points", "k", "seed"),
    standardize = c("points", "scaling"), silhouette = c(data, "labels"), kmedoids = c(data, "k")
  ),
  conventions = lapply(list(
    centroid_height = "squared", first_label = 1, inertia = "sum", height_comparison = "<=",
    deviation_divisor = "n-1", kmedoids_algorithm = "pam"
  ), unbox),
  versions = lapply(list(R = as.character(getRversion()), cluster = packageDescription("cluster")$Version), unbox)
))

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  request <- parse_json(line, simplifyVector = TRUE)
  reply <- tryCatch(
    {
      answer <- do.call(operations[[request$operation]], request$arguments)
      if (is.null(answer)) list(unsupported = unbox(TRUE)) else list(answer = answer)
    },
    error = function(problem) list(error = unbox(conditionMessage(problem)))
  )
  say(c(list(id = unbox(request$id)), reply))
}
