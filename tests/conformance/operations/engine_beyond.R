# Right answers in R's own forms: indices from 1, library objects, named lists, and 0 for noise.
kmedoids <- function(dissimilarity, k) {
  if (k == nrow(dissimilarity)) return(list(medoids = seq_len(k), labels = seq_len(k)))
  cluster::pam(as.dist(dissimilarity / max(dissimilarity, 1e-300)), k)
}
silhouette <- function(dissimilarity, labels) cluster::silhouette(labels, as.dist(dissimilarity))
cut_at_height <- function(merges, height) cutree(merges, h = height)
standardize <- function(points, scaling) {
  if (scaling == "z-score") scale(points) else apply(points, 2, function(x) (x - min(x)) / diff(range(x)))
}
dbscan <- function(dissimilarity, radius, min_points) {
  near <- dissimilarity <= radius
  core <- rowSums(near) >= min_points
  labels <- integer(length(core))
  for (start in which(core)) {
    ring <- if (labels[start] == 0) start
    while (length(ring)) {
      reached <- which(colSums(near[ring, , drop = FALSE]) > 0 & labels == 0)
      labels[reached] <- start
      ring <- reached[core[reached]]
    }
  }
  labels
}
responsibilities <- function(points, proportions, means, covariances) {
  logs <- sapply(seq_along(proportions), function(j) {
    squares <- mahalanobis(points, means[j, ], covariances[[j]])
    log(proportions[j]) - (squares + determinant(covariances[[j]])$modulus) / 2
  })
  weights <- exp(logs - apply(logs, 1, max))
  weights / rowSums(weights)
}
mixture_step <- function(points, proportions, means, covariances) {
  shares <- responsibilities(points, proportions, means, covariances)
  fits <- lapply(seq_along(proportions), function(j) cov.wt(points, shares[, j], method = "ML"))
  centers <- do.call(rbind, lapply(fits, `[[`, "center"))
  list(mu = centers, sigma = lapply(fits, `[[`, "cov"), pi = colMeans(shares))
}
