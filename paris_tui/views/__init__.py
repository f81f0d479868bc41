"""What a person is shown, and the words for it, as plain data that the terminal and pages draw.

A view holds only what that person may see: no hidden rating, and in a blind phase no camp.
"""
