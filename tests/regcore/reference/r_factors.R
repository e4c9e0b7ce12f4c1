# Makes r_factors.json. From the repository root, with glmnet and jsonlite installed:
#   Rscript tests/regcore/reference/r_factors.R
suppressMessages(library(glmnet))
table <- read.csv("regcore/data/bundled/diabetes.csv")
x <- as.matrix(table[, 1:10])
y <- table$progression
factors <- c(0, 1, 2, 0.5, 3, 1, 0, 4, 1, 2.5)

one_fit <- function(family, alpha, lambda) {
  response <- if (family == "binomial") y > 140 else y
  fit <- glmnet(x, response, family = family, alpha = alpha, lambda = lambda,
                penalty.factor = factors, thresh = 1e-26, maxit = 1e8)
  list(family = family, alpha = alpha, lambda = lambda, coef = as.numeric(coef(fit)))
}
entries <- list(
  made_by = paste0("r_factors.R, ", R.version.string, ", glmnet ", packageVersion("glmnet"),
                   "; coef starts with the intercept"),
  factors = factors,
  fits = unname(c(Map(one_fit, "gaussian", c(0, 0.5, 1), 3),
                  Map(one_fit, "binomial", c(0, 0.5, 1), 0.02)))
)
jsonlite::write_json(entries, "tests/regcore/reference/r_factors.json",
                     digits = I(15), auto_unbox = TRUE, pretty = TRUE)
