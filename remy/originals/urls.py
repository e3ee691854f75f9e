"""Routes the source view and its actions."""

from django.urls import include, path

from remy.originals import views

source_patterns = [
    path("", views.show, name="source"),
    path("remember/", views.remember, name="source-remember"),
    path("answer/", views.answer, name="source-answer"),
    path("edit/<slug:card_id>/", views.edit, name="source-edit"),
    path("undo/<int:revision>/", views.undo, name="source-undo"),
]
urlpatterns = [
    path("clients/<str:client_id>/facts/<slug:fact_id>/sources/<int:place>/", include(source_patterns)),
    path("cards/<slug:card_id>/source/", views.show_for_card, name="card-source"),
]
