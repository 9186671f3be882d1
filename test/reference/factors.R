# Prints psych's statistics for the matrix in the JSON on standard input: `x`, `classes` (or null) and `factors`.
suppressMessages({library(psych); library(jsonlite)})
input <- fromJSON(file("stdin"))
x <- as.data.frame(apply(input$x, 2, function(values) replace(values, is.na(values), median(values, na.rm = TRUE))))
x <- x[sapply(x, sd) > 0]
quietly <- function(value) { capture.output(result <- suppressWarnings(suppressMessages(value))); result }
set.seed(1)

parallel <- quietly(fa.parallel(cor(x), n.obs = nrow(x), fa = "pc", n.iter = 100, plot = FALSE))
rotated <- quietly(principal(x, input$factors, rotate = "oblimin", eps = 1e-8, maxit = 20000))
pattern <- unname(unclass(rotated$loadings))
homes <- apply(abs(pattern), 1, which.max)
alphas <- sapply(seq_len(input$factors), function(f) {
  own <- which(homes == f)
  if (length(own) < 2) NA else quietly(alpha(sweep(x[own], 2, sign(pattern[own, f]), "*")))$total$raw_alpha
})
whole <- quietly(alpha(x, check.keys = TRUE))

result <- list(parallel = parallel$ncomp, pattern = pattern, correlations = unname(rotated$r.scores), alphas = I(alphas),
               alpha = whole$total$raw_alpha, straightLining = mean(apply(x, 1, function(row) all(row == row[1]))))
if (!is.null(input$classes)) {
  by <- quietly(statsBy(data.frame(class = input$classes, mean = whole$scores, x), "class"))
  result$icc <- unname(by$ICC1[2])
  result$iccPerIndicator <- unname(by$ICC1[-(1:2)])
}
cat(toJSON(result, digits = 12, auto_unbox = TRUE, na = "null"))
