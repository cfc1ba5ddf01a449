"""Prints "at most K of the variables 1 to N are true" as DIMACS, in one of PySAT's encodings.

    python examples/pysat_counter.py ENCODING N K

lightsout adds N and K itself, so this sets one of them beside its own totalizer:

    lightsout compare board.txt --card 'totalizer,seq=python examples/pysat_counter.py seqcounter'

It needs `pip install python-sat`.
"""

import sys

from pysat.card import CardEnc, EncType  # type: ignore[import-untyped]

#: The others of PySAT take only K = 1.
ENCODINGS = ["seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "mtotalizer", "kmtotalizer"]


def main(arguments: list[str]) -> int:
    match arguments:
        case [name, inputs, bound] if name in ENCODINGS and (inputs + bound).isdecimal():
            variables = list(range(1, int(inputs) + 1))
            formula = CardEnc.atmost(variables, int(bound), encoding=getattr(EncType, name))
            print("p cnf", max(formula.nv, len(variables)), len(formula.clauses))
            for clause in formula.clauses:
                print(*clause, 0)
            return 0
        case _:
            print(f"usage: pysat_counter.py {'|'.join(ENCODINGS)} N K", file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
