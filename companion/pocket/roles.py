"""A role as a link, which site/role.js reads on the player's own phone. No server sees it."""

from base64 import urlsafe_b64encode
from zlib import crc32

import msgspec

from companion.engine.language import ENGLISH, Language, speaking
from companion.engine.secret_game import Face, SecretGame, SecretState
from companion.engine.words import in_english
from companion.games import CATALOGUE
from companion.storage.loading import read_table
from companion.web.identity import caller
from companion.web.links import settings

_LONGEST = 900  # bytes, beyond which a camera cannot read the code from a phone's screen
_SECRET = [game for game in CATALOGUE.values() if isinstance(game, SecretGame)]


def faces() -> dict[str, Face]:
    return {role: face for game in _SECRET for role, face in game.faces().items()}


def words_of_faces(language: Language) -> dict[str, str]:
    """By their English."""
    sentences = [each for face in faces().values() for each in (face.you_are, face.title, face.job)]
    sentences += [job for game in _SECRET for job in game.own_jobs]
    with speaking(language):
        return {in_english(each): str(each) for each in sentences if language is not ENGLISH}


def link_to_role(code: str, number: int) -> str | None:
    """For whoever's turn it is to scan. Every link of a deal is of one length."""
    table, known = read_table(code), faces()
    game, state = (match := table.matches[number]).game, match.state
    if not isinstance(game, SecretGame) or not isinstance(state, SecretState):
        return None
    if not (codes := game.codes(state, caller(table), table.phoneless)):
        return None
    written = {
        player: msgspec.json.encode(
            [
                card.role if card.role in known else _own(card.face),
                table.name_of(player),
                [*map(table.name_of, card.partners)],
                *(number, codes.deal, match.started_at),
            ],
        )
        for player, card in codes.cards.items()
    }
    if (longest := max(map(len, written.values()))) > _LONGEST:
        return None
    seed = crc32(f"{code} {match.started_at} {match.step} {codes.showing}".encode())
    fragment = urlsafe_b64encode(_scrambled(written[codes.showing].ljust(longest), seed))
    return f"{settings().public_url.removesuffix('app')}role.html#{fragment.decode().rstrip('=')}"


def _own(face: Face) -> list[str]:
    """The page has the translations of what the app says."""
    return [str(face.title), face.described, in_english(face.job)]


def _scrambled(plain: bytes, seed: int) -> bytes:
    """Against a glance, and no more: the seed goes with it. Equal roles look nothing alike."""
    scrambled, noise = bytearray(seed.to_bytes(4)), seed
    for byte in plain:
        noise = (noise * 1_664_525 + 1_013_904_223) % 2**32
        scrambled.append(byte ^ noise >> 24)
    return bytes(scrambled)
