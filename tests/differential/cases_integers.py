"""Integers and residues, against PARI and FLINT."""

from fractions import Fraction
from math import gcd, lcm, prod

from cypari import pari
from flint import fmpz


def text(value):
    if isinstance(value, list):
        return [text(item) for item in value]
    return value if value is None or isinstance(value, bool) else str(value)


def case(capability, payload, value, **others):
    expected = {name: text(field) for name, field in {"value": value, **others}.items()}
    payload = {name: text(field) for name, field in payload.items()}
    return capability, payload, lambda output: all(output.get(name) == field for name, field in expected.items())


def number(random, bits):
    return random.getrandbits(random.randint(1, bits))


def signed(random, bits):
    return random.choice([1, 1, -1]) * number(random, bits)


def prime(random, bits):
    return int(pari.nextprime(number(random, bits)))


def composite(random, bits):
    return prod(prime(random, bits) ** random.choice([1, 1, 1, 2, 3, 5]) for _ in range(random.randint(0, 4)))


def euclid(random):
    common = number(random, 100)
    left, right = (common * signed(random, 200) for _ in range(2))
    name, value = random.choice([("lcm", lcm), ("gcd", gcd), ("extended_gcd", gcd)])
    return case(f"integer.compute.{name}", {"left": left, "right": right}, value(left, right))


def primality(random):
    n = random.choice([signed(random, 100), prime(random, 300), prime(random, 70) * prime(random, 70)])
    return case("integer.decide.prime", {"n": n}, n > 1 and bool(fmpz(n).is_probable_prime()))


def nearest_prime(random):
    n = random.choice([signed(random, 200), 2**64 + random.randint(-100, 100)])
    if random.random() < 0.5:
        return case("integer.compute.next_prime", {"n": n}, pari.nextprime(n + 1))
    return case("integer.compute.previous_prime", {"n": n}, pari.precprime(n - 1) if n > 2 else None)


def factorization(random):
    size = random.randint(10, 70)
    semiprime = prod(int(pari.nextprime(random.getrandbits(size))) for _ in range(2))
    power = random.randint(2, 7) ** random.randint(1, 55) + random.choice([1, -1])
    n = random.choice([signed(random, 130) or 1, composite(random, 40), semiprime, power])
    pairs = [[p, e] for p, e in zip(*pari.factor(abs(n)), strict=True)]
    return case("integer.compute.factorization", {"n": n}, pairs, unit=1 if n > 0 else -1)


def arithmetic_function(random):
    n, k = composite(random, 24), random.randint(0, 3)
    name, value = random.choice(
        [
            ("compute.divisors", lambda: list(pari.divisors(n))),
            ("compute.divisor_count", lambda: pari.numdiv(n)),
            ("compute.divisor_sum", lambda: pari.sigma(n, k)),
            ("compute.euler_totient", lambda: pari.eulerphi(n)),
            ("compute.mobius", lambda: pari.moebius(n)),
            ("compute.radical", lambda: prod(pari.factor(n)[0])),
            ("decide.squarefree", lambda: bool(pari.issquarefree(n))),
            ("decide.powerful", lambda: bool(pari.ispowerful(n))),
            ("decide.perfect", lambda: bool(pari.sigma(n) == 2 * n)),
        ]
    )
    return case(f"integer.{name}", {"n": n, "k": k} if name.endswith("sum") else {"n": n}, value())


def powers(random):
    base, k = number(random, 120) + 2, random.randint(1, 12)
    n = base**k * random.choice([1, 1, 1, 6]) + random.choice([0, 0, 1, -1]) + (base == 2)
    root, exponent = fmpz(n).root(k), int(pari(f"ispower({n})"))
    return random.choice(
        [
            case("integer.compute.root", {"n": n, "k": k}, root, exact=root**k == n),
            case("integer.decide.square", {"n": n}, bool(pari(f"issquare({n})"))),
            case("integer.decide.perfect_power", {"n": n}, exponent > 0, exponent=exponent or None),
            case("integer.compute.valuation", {"n": n, "base": base}, pari.valuation(n, base)),
            case("integer.compute.digits", {"n": n, "base": base}, list(pari.digits(n, base))),
        ]
    )


def counting(random):
    name = random.choice(["prime_count", "nth_prime", "primorial"])
    n = number(random, {"prime_count": 28, "nth_prime": 22, "primorial": 13}[name]) + 1
    value = {"prime_count": f"primepi({n})", "nth_prime": f"prime({n})", "primorial": f"vecprod(primes([1, {n}]))"}
    return case(f"integer.compute.{name}", {"n": n}, pari(value[name]))


def continued_fraction(random):
    value = Fraction(signed(random, 200), number(random, 200) + 1)
    return case("rational.compute.continued_fraction", {"value": value}, list(pari(f"contfrac({value})")))


def units(random):
    modulus, n, exponent = composite(random, 40), signed(random, 100), signed(random, 200)
    is_unit, payload = gcd(n, modulus) == 1, {"n": n, "modulus": modulus}
    power = pow(n, exponent, modulus) if is_unit or exponent >= 0 else None
    return random.choice(
        [
            case("modular.compute.inverse", payload, pow(n, -1, modulus) if is_unit else None),
            case("modular.compute.power", {"base": n, "exponent": exponent, "modulus": modulus}, power),
            case("modular.compute.order", payload, pari(f"znorder(Mod({n}, {modulus}))") if is_unit else None),
            case("modular.compute.jacobi_symbol", {"n": n, "modulus": modulus | 1}, pari.kronecker(n, modulus | 1)),
        ]
    )


def primitive_root(random):
    modulus = prime(random, 60) ** random.randint(1, 2) * random.choice([1, 1, 2, 3, 4])
    root = None
    if len(pari(f"znstar({modulus})[2]")) <= 1:
        test = f"gcd(g, {modulus}) == 1 && znorder(Mod(g, {modulus})) == eulerphi({modulus})"
        root = pari(f"for(g = 1, oo, if({test}, return(g)))")
    return case("modular.compute.primitive_root", {"modulus": modulus}, root)


def square_root(random):
    modulus = composite(random, 30) << random.choice([0, 0, 1, 2, 3, 20])
    n = number(random, 100) ** random.choice([1, 2]) * gcd(modulus, composite(random, 4)) ** random.randint(0, 2)
    exists = bool(pari(f"issquare(Mod({n}, {modulus}))"))

    def agrees(output):
        return exists and pow(int(output["value"]), 2, modulus) == n % modulus if output["value"] else not exists

    return "modular.compute.square_root", {"n": str(n), "modulus": str(modulus)}, agrees


def logarithm(random):
    modulus = random.choice([prime(random, 72), composite(random, 20)])
    base = next(base for base in iter(lambda: number(random, 80), None) if gcd(base, modulus) == 1)
    order = int(pari(f"znorder(Mod({base}, {modulus}))"))
    exponent = random.randrange(order)
    payload = {"base": base, "target": pow(base, exponent, modulus), "modulus": modulus}
    return case("modular.compute.discrete_logarithm", payload, exponent)


def chinese_remainder(random):
    moduli, x = [composite(random, 8) for _ in range(random.randint(1, 5))], number(random, 200)
    residues = [x + random.choice([0, 0, 0, 1]) for _ in moduli]
    system = ", ".join(f"Mod({residue}, {modulus})" for residue, modulus in zip(residues, moduli, strict=True))
    value = pari(f"iferr(lift(chinese([{system}])), e, -1)")
    payload = {"residues": residues, "moduli": moduli}
    return case("modular.compute.chinese_remainder", payload, value if value >= 0 else None, modulus=lcm(*moduli))


CASES = [
    euclid,
    primality,
    nearest_prime,
    factorization,
    arithmetic_function,
    powers,
    counting,
    continued_fraction,
    units,
    primitive_root,
    square_root,
    logarithm,
    chinese_remainder,
]
