"""The experiments of Badami and Nasraoui (2021): Table 1, and Figures 1 and 2."""
