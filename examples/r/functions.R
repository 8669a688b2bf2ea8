# R's own clustering as an engine, with no protocol code:  clusterspec run functions.R

CONVENTIONS <- list(centroid_height = "squared", inertia = "sum")

distances <- function(points, metric) dist(points, metric)

linkage <- function(method, points = NULL, dissimilarity = NULL, metric = "euclidean") {
  d <- if (is.null(points)) as.dist(dissimilarity) else dist(points, metric)
  if (method %in% c("centroid", "median")) d <- d^2 # as ?hclust asks
  hclust(d, switch(method, ward = "ward.D2", weighted = "mcquitty", method))
}

cut <- function(merges, k) cutree(merges, k)

cophenetic <- function(merges) stats::cophenetic(merges)

centroids <- function(points, labels) rowsum(points, labels) / tabulate(labels)

kmeans <- function(points, k) {
  if (k == nrow(points)) .NotYetImplemented() # Hartigan-Wong needs fewer clusters than points
  stats::kmeans(points, k, iter.max = 1000)
}
