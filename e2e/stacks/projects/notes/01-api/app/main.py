from fastapi import FastAPI
from pydantic import BaseModel, Field

from app.text import title_of

api = FastAPI()
notes: list[dict[str, str]] = []


class Note(BaseModel):
    text: str = Field(pattern=r"\S")


@api.post("/notes", status_code=201)
def add(note: Note) -> dict[str, str]:
    notes.append({"title": title_of(note.text), "text": note.text})
    return notes[-1]


@api.get("/notes")
def search(q: str = "") -> list[dict[str, str]]:
    return [note for note in notes if q.lower() in note["text"].lower()]
