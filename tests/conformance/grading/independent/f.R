moyennes <- function(X, k) {
  centres <- X[sample(nrow(X), k), , drop = FALSE]
  repeat {
    d <- sapply(1:k, function(j) rowSums(sweep(X, 2, centres[j, ])^2))
    groupes <- apply(d, 1, which.min)
    anciens <- centres
    for (j in unique(groupes)) centres[j, ] <- colMeans(X[groupes == j, , drop = FALSE])
    if (all(anciens == centres)) return(list(centres, groupes))
  }
}

cah <- function(X) {
  ecarts <- as.matrix(dist(X))
  classes <- as.list(1:nrow(X))
  fusions <- NULL
  while (sum(lengths(classes) > 0) > 1) {
    paires <- combn(which(lengths(classes) > 0), 2)
    hauteurs <- apply(paires, 2, function(p) mean(ecarts[classes[[p[1]]], classes[[p[2]]]]))
    p <- paires[, which.min(hauteurs)]
    classes[[length(classes) + 1]] <- unlist(classes[p])
    classes[p] <- list(integer(0))
    fusions <- rbind(fusions, c(p, min(hauteurs)))
  }
  fusions
}
