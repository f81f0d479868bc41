"""The files of Polis, Voteview and Qualtrics, which are known by their headers."""
