# Fits a teacher's standing in lme4, and prints the fit as JSON. usage: lme4.R HISTORY.csv
suppressMessages(library(lme4))
rows <- read.csv(commandArgs(trailingOnly = TRUE)[1], na.strings = c("", "N/A", "NA"), colClasses = c(teacher = "character", term = "character"))
rows <- subset(rows, !is.na(overall) & !is.na(enrolled) & responses >= 5)
formula <- overall ~ log2(enrolled) + (1 | teacher) + (1 | teacher:term) + (1 | department) + (1 | term)
fitted <- function() {
  lmer(formula, rows, weights = responses / (responses + 5), control = lmerControl(calc.derivs = FALSE))
}
fit <- fitted()
seconds <- sum(system.time(fitted())[1:2])
variances <- as.data.frame(VarCorr(fit))
effects <- ranef(fit, condVar = FALSE)$teacher
cat(jsonlite::toJSON(
  list(
    seconds = seconds,
    variances = as.list(setNames(variances$vcov, variances$grp)),
    slope = unname(fixef(fit)[2]),
    teachers = as.list(setNames(effects[, 1], rownames(effects)))
  ),
  auto_unbox = TRUE, digits = 10
))
