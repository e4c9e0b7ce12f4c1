# Makes r_diabetes.json. From the repository root, with glmnet, MASS and jsonlite installed:
#   Rscript tests/regcore/reference/r_diabetes.R
suppressMessages(library(glmnet))
table <- read.csv("regcore/data/bundled/diabetes.csv")
x <- as.matrix(table[, 1:10])
y <- table$progression

one_fit <- function(family, alpha, lambda, standardize) {
  response <- if (family == "binomial") y > 140 else y
  fit <- glmnet(x, response, family = family, alpha = alpha, lambda = lambda,
                standardize = standardize, thresh = 1e-26, maxit = 1e8)
  list(alpha = alpha, lambda = lambda, standardize = standardize, coef = as.numeric(coef(fit)))
}
settings <- expand.grid(alpha = c(0, 0.5, 1), lambda = c(5, 0.2), standardize = c(TRUE, FALSE))
cv <- cv.glmnet(x, y, lambda = exp(seq(log(50), log(0.05), length = 12)),
                foldid = rep(1:5, length = nrow(x)), thresh = 1e-26, maxit = 1e8)

entries <- list(
  made_by = paste0("r_diabetes.R, ", R.version.string, ", glmnet ", packageVersion("glmnet"),
                   ", MASS ", packageVersion("MASS"), "; coef starts with the intercept"),
  gaussian = unname(do.call(Map, c(list(one_fit, "gaussian"), settings))),
  binomial = one_fit("binomial", 0.5, 0.02, TRUE),
  lm.ridge = list(lambda = 30, coef = unname(coef(MASS::lm.ridge(y ~ x, lambda = 30)))),
  cv = cv[c("lambda", "cvm", "cvsd", "lambda.min", "lambda.1se")]
)
jsonlite::write_json(entries, "tests/regcore/reference/r_diabetes.json",
                     digits = I(15), auto_unbox = TRUE, pretty = TRUE)
