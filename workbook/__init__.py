"""Algorithms, figures and explorers behind the evaluation workbook."""
