# The table of Euclidean distances between the rows of X.
distance_table <- function(X) {
  n <- nrow(X)
  D <- matrix(0, n, n)
  for (i in seq_len(n)) D[i, ] <- sqrt(colSums((t(X) - X[i, ])^2))
  D
}

# Each column of X, less its mean and divided by its standard deviation.
center_reduce <- function(X) {
  apply(X, 2, function(column) (column - mean(column)) / sd(column))
}

# The within-cluster sum of squares. `cluster` numbers the clusters from 1.
within_ss <- function(X, cluster) {
  sum(sapply(unique(cluster), function(j) {
    part <- X[cluster == j, , drop = FALSE]
    sum((t(part) - colMeans(part))^2)
  }))
}

# Complete linkage on a table of distances, as list(merge, height) in the manner of hclust.
complete_linkage <- function(D) {
  n <- nrow(D)
  name <- -seq_len(n)
  merge <- matrix(0, n - 1, 2)
  height <- numeric(n - 1)
  diag(D) <- Inf
  for (step in seq_len(n - 1)) {
    pair <- which(D == min(D), arr.ind = TRUE)[1, ]
    merge[step, ] <- name[pair]
    height[step] <- min(D)
    D[pair[1], ] <- D[, pair[1]] <- pmax(D[pair[1], ], D[pair[2], ])
    D[pair[2], ] <- D[, pair[2]] <- Inf
    name[pair[1]] <- step
  }
  list(merge = merge, height = height)
}
