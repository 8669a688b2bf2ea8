distance_table <- function(X) {
  gap <- function(i, j) sqrt(sum((X[i, ] - X[j, ])^2))
  outer(1:nrow(X), 1:nrow(X), Vectorize(gap))
}

center_reduce <- function(X) {
  centered <- sweep(X, 2, colMeans(X))
  sweep(centered, 2, sqrt(colMeans(centered^2)), "/")
}

within_ss <- function(X, cluster) {
  means <- rowsum(X, cluster) / as.vector(table(cluster))
  sum((X - means[cluster, , drop = FALSE])^2)
}

complete_linkage <- function(D) {
  groups <- as.list(1:nrow(D))
  ids <- -(1:nrow(D))
  tree <- list(merge = NULL, height = NULL)
  while (length(groups) > 1) {
    pairs <- combn(length(groups), 2)
    gaps <- apply(pairs, 2, function(p) max(D[groups[[p[1]]], groups[[p[2]]]]))
    best <- pairs[, which.min(gaps)]
    tree$merge <- rbind(tree$merge, ids[best])
    tree$height <- c(tree$height, min(gaps))
    groups <- c(groups[-best], list(unlist(groups[best])))
    ids <- c(ids[-best], length(tree$height))
  }
  tree
}
