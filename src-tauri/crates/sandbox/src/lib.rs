//! Runs a model's commands and scripts, confined.
