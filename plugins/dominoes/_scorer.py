"""Scoring a round that is played with real tiles.

People tell how it ended, and whatever in mid-round a rule acts on. Each is put to the rules as the
move that it was, so nothing here knows what scores.
"""

from collections.abc import Iterable, Sequence

from regimento.plugin import Happening, Illegal, Raised, Rule, Unseen, cite
from regimento.plugin.text import Message, Shown, _
from regimento.plugins.dominoes._asking import Asking, Laying
from regimento.plugins.dominoes._told_hands import Moment


def _articles(rules: Iterable[Rule]) -> list[str]:
    return list(dict.fromkeys(rule.article for rule in rules))


def _cited(rules: Iterable[Rule]) -> Shown:
    return Shown(lambda articles: ", ".join(map(cite, articles)), tuple(_articles(rules)))


class DominoScorer(Asking):
    tells = ("play", "pass", "draw", "turn_start")
    settings = ("hand_size",)
    entered: tuple[str, ...] = ()  # in this round
    is_opened = False
    passes_entered = 0  # by the last entry

    def deal(self) -> Raised:
        self.entered, self.laid, self.passes_entered, self.passes_so_far = (), (), 0, 0
        self.moment, self.is_first, self.mover = Moment.DEAL, None, None
        self.is_opened = False
        self._forget()
        return None

    def _acting(
        self, event: str, moment: Moment, is_first: bool | None = None, passes: int = 0
    ) -> list[Rule]:
        if not any(rule.counts for rule in self.table.rules_on(event)):
            return []
        trial = self.table.copy()
        round = trial.board
        assert isinstance(round, DominoScorer)
        round.moment, round.is_first, round.passes_so_far = moment, is_first, passes
        return trial.acting(event, *([] if event == "turn_start" else [Laying(round)]))

    def _on_opening(self, on_tiles: Sequence[Rule]) -> list[Rule]:
        """The rules that act on the first tile alone. They run without being asked to."""
        return [rule for rule in self._acting("play", Moment.TILE, True) if rule not in on_tiles]

    def _watched(self) -> dict[str, list[Rule]]:
        """The rules that may act in mid-round, by what people would have to enter."""
        runs = range(1, len(self.table.players))
        on_passes = (rule for n in runs for rule in self._acting("pass", Moment.PASS, passes=n))
        on_tiles = self._acting("play", Moment.TILE, is_first=False)
        return {
            "tile": on_tiles,
            "opened": [r for r in self._on_opening(on_tiles) if r.scores and not self.is_opened],
            "pass": list(dict.fromkeys(on_passes)),
            "draw": self._acting("draw", Moment.DRAW),
            "turn": self._acting("turn_start", Moment.OTHER),
            "dealt": []
            if "dealt" in self.entered
            else [rule for rule in self.table.blind if rule.counts],
        }

    def happenings(self) -> Sequence[Happening]:
        watched = {word: _articles(rules) for word, rules in self._watched().items()}
        in_play = [
            Happening("tile", "peça", Message("A tile that counts was laid"), watched["tile"]),
            Happening("pass", "passou", Message("Someone passed"), watched["pass"]),
            Happening("draw", "comprou", Message("Someone drew a tile"), watched["draw"]),
            Happening("turn", "vez", Message("A turn began"), watched["turn"]),
            Happening("opened", "saiu", Message("The round was opened"), watched["opened"]),
            Happening("dealt", "mão", Message("A hand counts as dealt"), watched["dealt"]),
        ]
        return [
            Happening("out", "bateu", Message("Someone went out")),
            Happening("blocked", "fechou", Message("The round is blocked")),
            *(each for each in in_play if each.articles),
        ]

    def tell(self, word: str) -> Message:
        watched, deals = self._watched(), self.table.deals
        if word == "dealt":
            return self._show_hands(watched["dealt"])
        if word in ("out", "blocked"):
            self._make_sure_of(watched)
        if word in ("out", "tile", "draw", "turn"):
            text = Message("Who went out?") if word == "out" else Message("Who was it?")
            mover: int | None = self.who("player", text)
        else:
            mover = None
        opening = self._on_opening(watched["tile"])
        kept = {keep for rule in opening for keep in rule.writes}
        follows_it = word in ("opened", "out", "blocked", "tile")
        if (
            opening
            and not self.is_opened
            and (follows_it or any(r.reads & kept for r in watched[word]))
        ):
            self._open(opening)
            if word == "opened" or self.table.deals != deals or self.table.over:
                return Message("The round was opened.")
        self.mover, passes, self.passes_entered = mover, self.passes_entered, 0
        self.entered += (word,)
        if word == "blocked":
            return self._block(watched["tile"], watched["pass"])
        if word == "pass":
            return self._pass(watched["pass"], passes)
        return self._move(word, watched.get(word, []), opening)

    def catch_up(self) -> None:
        watched = self._watched()
        self._make_sure_of(watched)
        if (opening := self._on_opening(watched["tile"])) and not self.is_opened:
            self._open(opening)

    def _make_sure_of(self, watched: dict[str, list[Rule]]) -> None:
        """Points that were left out are missed, but a tally that was left out would go unseen."""
        for word, rules in watched.items():
            tallying = [rule for rule in rules if rule.remembers and not rule.redeals]
            if tallying and word != "opened" and word not in self.entered:
                text = Message(
                    "Nothing was entered in this round for {articles}. Is that right?",
                    articles=_cited(tallying),
                )
                if not self.whether(f"no {word}", text):
                    raise Illegal(_("then cancel this entry, and enter that first"))

    def _only(self, event: str, rules: Sequence[Rule]) -> list[Rule]:
        """What to leave out so that those alone run, with whatever looks at their outcome."""
        return [r for r in self.table.rules_on(event) if r.handler == event and r not in rules]

    def _open(self, rules: Sequence[Rule]) -> None:
        table = self.table
        openers = table.opening.players if table.opening else ()
        self.is_opened, table.article = True, rules[0].article
        with table.asking_about("opening"):
            self.mover = self.who("player", Message("Who opened this round?"), openers)
            self.moment, self.is_first, deals = Moment.TILE, True, table.deals
            others = [rule for rule in table.rules_on("play") if rule not in rules]
            table.happen("play", Laying(self), without=others)
        if table.deals == deals:
            self.moment, self.is_first = Moment.OTHER, None

    def _move(self, word: str, watched: Sequence[Rule], opening: Sequence[Rule]) -> Message:
        table = self.table
        name, deals = table.names[self.player], table.deals
        if word == "turn":
            table.happen("turn_start")
            return Message("{name} began a turn.", name=name)
        if word == "draw":
            self.moment = Moment.DRAW
            table.happen("draw", Unseen(), without=self._only("draw", watched))
            return Message("{name} drew a tile.", name=name)
        if word == "out":
            self.moment, self.is_first = Moment.OUT, False
            table.happen("play", Laying(self))
            return Message("{name} went out.", name=name)
        self.moment, self.is_first = Moment.TILE, False if self.entered.count(word) > 1 else None
        table.happen("play", Laying(self), without=[*self._only("play", watched), *opening])
        if table.deals == deals and table.knows("tile"):
            self.laid += (self.last_tile(),)
        return Message("{name} laid a tile.", name=name)

    def _pass(self, watched: Sequence[Rule], entered: int) -> Message:
        table, text = self.table, Message("How many have passed in a row?")
        count, deals = self.how_many("passes", text, 1, len(table.players) - 1), table.deals
        goes_on = Message("Is that the same run of passes as the last one entered?")
        if not (0 < entered < count and self.whether("same run", goes_on)):
            entered = 0
        self.passes_entered = count
        self._pass_in_turn(range(entered + 1, count + 1), count, self._only("pass", watched), deals)
        return Message("Passes in a row: {count}.", count=count)

    def _pass_in_turn(self, run: range, last: int, without: Sequence[Rule], deals: int) -> None:
        for self.passes_so_far in run:
            self.moment, self.mover = Moment.PASS if last else Moment.BLOCK, None
            self.table.happen("pass", Unseen(), without=without)
            if self.table.deals != deals or self.table.over:
                break
        self.passes_so_far = 0

    @property
    def player(self) -> int:
        if self.mover is None and self.passes_so_far:
            text = Message("Who made pass {number} of that run?", number=self.passes_so_far)
            text = text if self.passes_so_far > 1 else Message("Who passed first?")
            return self.who(f"passer {self.passes_so_far}", text)
        return super().player

    def _block(self, on_tiles: Sequence[Rule], on_passes: Sequence[Rule]) -> Message:
        table, deals = self.table, self.table.deals
        text = Message(
            "Does the tile that blocked it still have to be counted, under {articles}?",
            articles=_cited(on_tiles),
        )
        if on_tiles and self.whether("counted", text):
            self.mover, on_tiles = self.who("player", Message("Who laid it?")), ()
        self.moment, self.is_first = Moment.BLOCK, False
        table.happen("play", Laying(self), without=on_tiles)
        if table.deals == deals and not table.over:  # Some rules wait until all have passed.
            self._pass_in_turn(range(1, len(table.players) + 1), 0, on_passes, deals)
        if table.deals == deals and not table.over:
            raise Illegal(_("under these rules a block does not end the round"))
        return Message("The round was blocked.")

    def _show_hands(self, rules: Sequence[Rule]) -> Message:
        table, before = self.table, len(self.table.awards)
        self.moment, self.entered = Moment.DEAL, (*self.entered, "dealt")
        hands = self._hands
        table.happen("deal", without=[r for r in table.rules_on("deal") if r not in rules])
        for award in table.awards[before:]:
            if hands.get(award.to) == [] and not any(
                hands.get(p) for p in table.partners[award.to]
            ):
                message = _("these points would go to {name}, so give that hand too")
                raise Illegal(message.format(name=table.names[award.to]))
        return Message("Hands were shown as dealt.")
