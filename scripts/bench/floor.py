"""The floor: a bare Flask-SQLAlchemy app on the same server, as durable, that commits one row."""

import argparse
import sqlite3

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Model(DeclarativeBase):
    pass


db = SQLAlchemy(model_class=Model)


class Row(Model):
    __tablename__ = "rows"
    id: Mapped[int] = mapped_column(primary_key=True)


def make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def commit_one_row() -> str:
    db.session.add(Row())
    db.session.commit()
    return "ok"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--data")
    given, _ = parser.parse_known_args()
    app = Flask(__name__)
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{given.data}/floor.db"
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", make_durable)
        db.create_all()
    app.post("/row")(commit_one_row)
    app.get("/healthz")(app.get("/")(lambda: "ok"))
    served = WSGIMiddleware(app)  # type: ignore[arg-type]
    uvicorn.run(served, port=given.port, log_level="warning", timeout_keep_alive=600)


if __name__ == "__main__":
    main()
