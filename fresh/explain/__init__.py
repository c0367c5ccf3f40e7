"""One masking game a model, with LIME and SHAP as two readings of it."""
