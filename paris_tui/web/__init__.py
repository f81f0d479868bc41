"""Rooms: many people in one world, each from a browser.

room, person, shared_model   who is there, and what has happened; `opening` makes or resumes them
forms, pace, vote            what a person's form does, and where it takes them
study, study_file            a study, and how it is read
store                        what is kept: `database` and `sheets`, under one group commit
server, routes               listening and answering, behind `admission`, `guards` and `limits`
pages, rendering             views as HTML
bots, phone                  simulated visitors
"""
