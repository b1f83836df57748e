"""Sources for the front ends other than clang."""
