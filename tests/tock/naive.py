"""A second move generator that shares no code with the first: it walks named spaces one at a time."""

from itertools import permutations, product

COLOURS = ["red", "blue", "green", "yellow", "white", "purple"]


class Naive:
    def __init__(self, seats, rules, teams=()):
        self.ring = [f"{colour} {number}" for colour in COLOURS[:seats] for number in range(1, 19)]
        self.rules = rules
        self.teams = teams
        self.specials = rules.specials == "on"

    def friends(self, one, other):
        return one == other or any(one in team and other in team for team in self.teams)

    @staticmethod
    def standing(state, place, colour):
        for marble, at in state.items():
            if at == place and (not place.startswith("home") or marble[0] == colour):
                return marble
        return None

    def blocks(self, state, place, colour):
        there = self.standing(state, place, colour)
        if not self.specials or not there or place != f"{there[0]} 18" or there[0] == colour:
            return False
        return not (self.rules.partner_blockade == "open" and self.friends(colour, there[0]))

    def put(self, state, marble, place):
        there = self.standing(state, place, marble[0])
        if there is None:
            return [state | {marble: place}]
        if place.startswith("home") or place == f"{there[0]} 18":
            return []
        if self.rules.friendly_landing == "illegal" and self.friends(marble[0], there[0]):
            return []
        return [state | {there: "base", marble: place}]

    def neighbours(self, place, colour, backwards, first):
        if place.startswith("home"):
            return [] if backwards or place == "home 4" else [f"home {int(place[-1]) + 1}"]
        onward = [self.ring[(self.ring.index(place) + (-1 if backwards else 1)) % len(self.ring)]]
        at_branch = place == f"{colour} {self.rules.home_branch}" and not (first and place == f"{colour} 18")
        return [*onward, "home 1"] if at_branch and not backwards else onward

    def go(self, state, marble, left, backwards=False, sweep=False, over=False, first=True, at=None):
        colour, at = marble[0], at or state[marble]
        if at == "base":
            return
        for place in self.neighbours(at, colour, backwards, first):
            there = self.standing(state, place, colour)
            if left == 1:
                for landed in self.put(state, marble, place):
                    yield landed
                    yield from self.jump(landed, marble)
            elif not (there and place.startswith("home")) and (over or not self.blocks(state, place, colour)):
                swept = {there: "base"} if sweep and there and place != f"{there[0]} 18" else {}
                yield from self.go(state | swept, marble, left - 1, backwards, sweep, over, False, place)

    def jump(self, state, marble):
        if not state[marble].endswith(" 8") or not self.specials or self.rules.eight_jump == "off":
            return
        here = self.ring.index(state[marble])
        for place in self.ring[here + 1 :] + self.ring[:here]:
            if self.rules.eight_blockade == "stops" and self.blocks(state, place, marble[0]):
                return
            if place.endswith(" 8"):
                yield from self.put(state, marble, place)
                if self.rules.eight_jump == "next_only":
                    return

    @staticmethod
    def done(state, colour):
        return all(at.startswith("home") for marble, at in state.items() if marble[0] == colour)

    def partners(self, state, colour):
        return [other for team in self.teams if colour in team for other in team if not self.done(state, other)]

    def seven(self, state, colour, left, own, moved=()):
        if not left:
            yield state
            return
        if moved and own and self.specials and self.rules.takeover == "immediate" and self.done(state, colour):
            for partner in self.partners(state, colour):
                yield from self.seven(state, partner, left, own=False)
        unmoved = [index for index in range(4) if index not in moved]
        for index, count in product(unmoved, range(1, left + 1) if self.specials else [left]):
            for after in self.go(state, (colour, index), count, sweep=self.rules.seven_captures == "passing"):
                yield from self.seven(after, colour, left - count, own, (*moved, index))

    def card(self, state, colour, card, own):
        mine = [marble for marble in state if marble[0] == colour]
        waiting = [marble for marble in mine if state[marble] == "base"]
        if card == 7:
            yield from self.seven(state, colour, 7, own)
            return
        if card in (1, 13) and waiting:
            yield from self.put(state, waiting[0], f"{colour} 18")
        tornado = card == 13 and not waiting and self.specials
        over = tornado and self.rules.tornado_blockade == "passes_over"
        for marble in mine:
            yield from self.go(state, marble, card, card == 4, tornado, over)

    def swaps(self, state, colours):
        loose = [
            marble
            for marble, at in state.items()
            if at in self.ring
            and (at != f"{marble[0]} 18" or (self.rules.jack_own_start == "yes" and marble[0] in colours))
        ]
        for one, other in permutations(loose, 2):
            if one[0] != other[0]:
                yield state | {one: state[other], other: state[one]}

    def outcomes(self, marbles, turn, card):
        state = {(colour, index): at for colour, places in marbles.items() for index, at in enumerate(places)}
        colours = (self.done(state, turn) and self.partners(state, turn)) or [turn]
        ends = [end for colour in colours for end in self.card(state, colour, card, colour == turn)]
        if card == 11 and self.specials:
            ends += self.swaps(state, colours)
        return {tuple(sorted((marble[0], at) for marble, at in end.items())) for end in ends}
