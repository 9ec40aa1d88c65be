"""Files that arcaded keeps."""

SHIPPED = ("logistic", "svm")
"""The models in the wheel. Named here, so that reading a config need not import numpy."""
