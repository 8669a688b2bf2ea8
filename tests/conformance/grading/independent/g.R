moyennes <- function(data, k) {
  n <- nrow(data)
  centers <- data[sample(1:n, k), ]
  labels <- rep(0, n)
  for (iteration in 1:100) {
    for (i in 1:n) {
      labels[i] <- which.min(colSums((t(centers) - data[i, ])^2))
    }
    for (j in 1:k) {
      centers[j, ] <- colMeans(data[labels == j, , drop = FALSE])
    }
  }
  list(centers = centers, cluster = labels)
}

cah <- function(data) {
  n <- nrow(data)
  D <- as.matrix(dist(data))
  diag(D) <- Inf
  id <- 1:n
  size <- rep(1, n)
  Z <- matrix(0, n - 1, 3)
  for (step in 1:(n - 1)) {
    at <- which(D == min(D), arr.ind = TRUE)[1, ]
    Z[step, ] <- c(id[at], min(D))
    D[at[1], ] <- D[, at[1]] <- colSums(D[at, ] * size[at]) / sum(size[at])
    D[at[2], ] <- D[, at[2]] <- Inf
    size[at[1]] <- sum(size[at])
    id[at[1]] <- n + step
  }
  Z
}
