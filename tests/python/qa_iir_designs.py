# SPDX-License-Identifier: GPL-3.0-or-later
"""Seeded random designs against a serial filter in long double. It prints the worst."""

from fractions import Fraction

import harness
import numpy as np
from gnuradio import cudsp, filter
from scipy import signal

DESIGNS = 500
SAMPLES = 1 << (16 if harness.TARGET == "gpu" else 14)


def random_design(rng, turn):
    """Its name, its sections, and a frequency where it is lively."""

    def spread(low, high):
        return np.exp(rng.uniform(np.log(low), np.log(high)))

    edge = rng.choice(
        [spread(1e-4, 0.99), rng.uniform(0.05, 0.99), 1e-4, 0.99],
        p=[0.6, 0.3, 0.05, 0.05],
    )
    kind = [*cudsp.design.FAMILIES, "notch", "resonator"][turn % 7]
    if kind == "notch":
        quality = spread(2, 1e4)
        return f"notch, Q {quality:.3g}", cudsp.design.notch(edge, quality, 2), edge
    if kind == "resonator":
        gap = rng.choice([spread(1e-6, 0.1), 1e-6])
        a = [1, -2 * (1 - gap) * np.cos(np.pi * edge), (1 - gap) ** 2]
        return f"resonator, radius 1 - {gap:.2g}", [[gap, 0, 0, *a]], edge

    band = rng.choice(["lowpass", "highpass", "bandpass", "bandstop"])
    order, edges = int(rng.integers(1, 33)), edge
    if band.startswith("band"):
        order, edges = (order + 1) // 2, [edge, edge + (1 - edge) * spread(1e-3, 0.9)]
    ripple, attenuation = spread(0.01, 3), rng.uniform(40, 120)
    sos = cudsp.design.classic(kind, band, order, edges, 2, ripple, attenuation)
    return f"{kind} {band}, order {order}", sos, edge


def designs():
    """Each with noise, a tone near its edge, a tone anywhere, and DC, by their names."""
    rng, time = np.random.default_rng(4), np.pi * np.arange(SAMPLES)
    for turn in range(DESIGNS):
        name, sos, edge = random_design(rng, turn)
        signals = {
            "noise": rng.standard_normal(SAMPLES),
            "a near tone": np.cos(edge * time),
            "a far tone": np.cos(rng.uniform() * time),
            "DC": np.ones(SAMPLES),
        }
        yield (
            sos,
            {
                f"{name} at {edge:.3g}, on {label}": samples.astype(np.float32)
                for label, samples in signals.items()
            },
        )


def well_ordered(sos):
    """In scipy's order, some designs lose every digit even in long double."""
    rows = np.array(sos)
    edges = [abs(np.angle(np.roots(row[3:])[0])) for row in rows]
    grid = np.concatenate([edges, np.linspace(0, np.pi, 50)])
    gains = [np.log(abs(signal.freqz(r[:3], r[3:], grid)[1]) + 1e-30) for r in rows]
    order, before, after = [], 0, sum(gains)
    while left := [i for i in range(len(rows)) if i not in order]:
        costs = [max(before + gains[i]) + max(after - gains[i]) for i in left]
        order.append(left[np.argmin(costs)])
        before, after = before + gains[order[-1]], after - gains[order[-1]]
    return rows[order].astype(np.longdouble)


def is_stable(a):
    """Schur and Cohn's test, without rounding."""
    a = np.array([Fraction(tap) for tap in a])
    while len(a) > 1 and abs(reflection := a[-1] / a[0]) < 1:
        a = (a - reflection * a[::-1])[:-1]
    return len(a) == 1


class Designs(harness.TestCase):
    def assert_at_most(self, limit, figures):
        worst = sorted(figures, key=figures.get)[-3:]
        print(
            f"The worst of {len(figures)}:",
            *(f"{figures[n]:.1f} dB: {n}" for n in worst),
            sep="\n",
        )
        self.assertEqual({n: f for n, f in figures.items() if not f <= limit}, {})

    def test_sections(self):
        errors = {}
        for sos, signals in designs():
            # As the channels of one block, since making it takes longest.
            together = np.stack(list(signals.values()), axis=1)
            output = harness.run_large(together, cudsp.sos_filter_ff(sos, 4), vlen=4)
            exact = signal.sosfilt(well_ordered(sos), together, axis=0)
            for i, name in enumerate(signals):
                errors[f"{len(errors)}: {name}"] = harness.error_db(
                    output[i::4], exact[:, i]
                )
        self.assert_at_most(-120, errors)

    def test_direct_forms_beside_stock(self):
        excess = {}
        for turn, (sos, signals) in enumerate(designs()):
            b, a = signal.sos2tf(sos)
            if not is_stable(a):  # Rounding does that to many.
                continue
            # Two signals for each design, as the parts of a complex one.
            names = list(signals)[turn % 2 :: 2]
            together = np.stack([signals[name] for name in names], axis=1)
            exact = signal.lfilter(b.astype(np.longdouble), a, together, axis=0)
            outputs = [
                harness.run_large(together, m.iir_filter_ccd(b, a, False), vlen=2)
                for m in (cudsp, filter)
            ]
            for i, name in enumerate(names):
                ours, stock = (
                    harness.error_db(each[i::2], exact[:, i]) for each in outputs
                )
                excess[f"{len(excess)}: {name}"] = ours - stock if ours != stock else 0
        self.assert_at_most(3, excess)


if __name__ == "__main__":
    harness.main()
