"""Rooms: many people in one world, each from a browser.

room, person    who is there, and what each may do next
study           the study file
folder          what is kept: `database` and `sheets` under one group commit
server, routes  listening, and answering; `door` and `limits` guard them
pages           views as HTML
"""
