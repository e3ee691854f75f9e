"""Routes the source view and its actions."""

from django.urls import include, path

from remy.originals import page

source_patterns = [
    path("", page.show, name="source"),
    path("remember/", page.remember, name="source-remember"),
    path("answer/", page.answer, name="source-answer"),
    path("edit/<slug:card_id>/", page.edit, name="source-edit"),
    path("undo/<int:revision>/", page.undo, name="source-undo"),
]
urlpatterns = [
    path("clients/<str:client_id>/facts/<slug:fact_id>/sources/<int:place>/", include(source_patterns)),
    path("cards/<slug:card_id>/source/", page.show_for_card, name="card-source"),
]
