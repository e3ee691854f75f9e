"""Routes a meeting's note, its drafts and its actions."""

from django.urls import include, path

from remy.meetings import page

note_patterns = [
    path("", page.show, name="meeting-note"),
    path("drafts/", page.drafts, name="meeting-drafts"),
    path("manner/", page.keep_manner, name="meeting-manner"),
    path("answer/", page.answer, name="meeting-answer"),
    path("edit/<slug:card_id>/", page.edit, name="meeting-edit"),
    path("undo/<int:revision>/", page.undo, name="meeting-undo"),
]
urlpatterns = [
    path("notes/<str:client_id>/", page.debrief, name="debrief"),
    path("notes/<str:client_id>/<slug:day>/", include(note_patterns)),
]
