"""Routes a meeting's note, its drafts and its actions."""

from django.urls import include, path

from remy.meetings import views

note_patterns = [
    path("", views.show, name="meeting-note"),
    path("drafts/", views.drafts, name="meeting-drafts"),
    path("manner/", views.keep_manner, name="meeting-manner"),
    path("answer/", views.answer, name="meeting-answer"),
    path("edit/<slug:card_id>/", views.edit, name="meeting-edit"),
    path("undo/<int:revision>/", views.undo, name="meeting-undo"),
]
urlpatterns = [
    path("notes/<str:client_id>/", views.debrief, name="debrief"),
    path("notes/<str:client_id>/<slug:day>/", include(note_patterns)),
]
