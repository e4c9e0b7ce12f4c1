# Makes r_weights.json. From the repository root, with glmnet and jsonlite installed:
#   Rscript tests/regcore/reference/r_weights.R
suppressMessages(library(glmnet))
table <- read.csv("regcore/data/bundled/diabetes.csv")
x <- as.matrix(table[, 1:10])
y <- table$progression
w <- (seq_along(y) %% 7) / 3 + 0.1

one_fit <- function(family, alpha, lambda, standardize) {
  response <- if (family == "binomial") y > 140 else y
  fit <- glmnet(x, response, family = family, weights = w, alpha = alpha, lambda = lambda,
                standardize = standardize, thresh = 1e-26, maxit = 1e8)
  list(family = family, alpha = alpha, lambda = lambda, standardize = standardize,
       coef = as.numeric(coef(fit)))
}
settings <- expand.grid(family = c("gaussian", "binomial"), alpha = c(0, 0.5, 1), lambda = 0.05,
                        standardize = c(TRUE, FALSE), stringsAsFactors = FALSE)
cv <- cv.glmnet(x, y, weights = w, lambda = exp(seq(log(50), log(0.05), length = 12)),
                foldid = rep(1:5, length = nrow(x)), thresh = 1e-26, maxit = 1e8)

entries <- list(
  made_by = paste0("r_weights.R, ", R.version.string, ", glmnet ", packageVersion("glmnet"),
                   "; coef starts with the intercept"),
  fits = unname(do.call(Map, c(list(one_fit), settings))),
  cv = cv[c("lambda", "cvm", "cvsd", "lambda.min", "lambda.1se")]
)
jsonlite::write_json(entries, "tests/regcore/reference/r_weights.json",
                     digits = I(15), auto_unbox = TRUE, pretty = TRUE)
