"""The whole family in fractions, written straight from the manual and with no care for speed."""

from fractions import Fraction

import numpy as np


def written(value):
    return Fraction(str(value))


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def sign_is_wrong(z, y, tie):
    return y * z < 0 or (z == 0 and tie != ("positive" if y > 0 else "negative"))


class TwoClasses:
    """Each row has a vector to be scored by, and one to step along. They differ in dual form."""

    def __init__(self, points, labels, settings):
        self.settings, self.labels = settings, labels
        one = int(not settings.no_bias)
        self.scored, self.stepped = points, points
        if settings.kernel != "none":
            gamma, coef0, degree = written(settings.gamma), written(settings.coef0), settings.degree
            if settings.kernel == "linear":
                gamma, coef0, degree = 1, 0, 1
            self.scored = [[(gamma * dot(u, v) + coef0) ** degree for u in points] for v in points]
            self.stepped = np.eye(len(points), dtype=int).tolist()
        self.scored = [[*x, one] for x in self.scored]
        self.stepped = [
            np.array([*x, 0 if settings.fixed_bias else one], object) for x in self.stepped
        ]
        self.size = len(self.scored[0])

    def wrong(self, w, row):
        return sign_is_wrong(dot(w, self.scored[row]), self.labels[row], self.settings.tie)

    def step(self, w, row):
        y, margin = self.labels[row], written(self.settings.margin)
        if self.wrong(w, row) or (margin and y * dot(w, self.scored[row]) <= margin):
            return self.stepped[row] * y * (2 if self.settings.update == "error" else 1)
        return None


class ManyClasses(TwoClasses):
    def __init__(self, points, labels, settings, count):
        super().__init__(points, [max(label, 0) for label in labels], settings)
        self.count, self.size = count, count * self.size

    def scores(self, w, row):
        return [dot(line, self.scored[row]) for line in np.reshape(w, (self.count, -1))]

    def wrong(self, w, row):
        z, own = self.scores(w, row), self.labels[row]
        if self.settings.tie == "mistake":
            return any(z[k] >= z[own] for k in range(self.count) if k != own)
        return z.index(max(z)) != own

    def step(self, w, row):
        z, own, g = self.scores(w, row), self.labels[row], [0] * self.count
        if self.settings.multiclass == "one-vs-rest":
            for k in range(self.count):
                y = 1 if k == own else -1
                if sign_is_wrong(z[k], y, self.settings.tie):
                    g[k] = y * (2 if self.settings.update == "error" else 1)
        elif self.wrong(w, row):
            g[own], g[max((k for k in range(self.count) if k != own), key=z.__getitem__)] = 1, -1
        return np.concatenate([each * self.stepped[row] for each in g]) if any(g) else None


def family_on_paper(dataset, settings):
    """For each epoch: the visits so far, its updates, the mistakes and the reported weights."""
    points = [[written(value) for value in point] for point in dataset.points.tolist()]
    labels, rows, count = dataset.labels.tolist(), len(dataset), len(dataset.class_names)
    if count > 2 or settings.multiclass != "none":
        model = ManyClasses(points, labels, settings, count)
    else:
        model = TwoClasses(points, labels, settings)

    def mistakes(w):
        return sum(model.wrong(w, row) for row in range(rows))

    start = [0] * model.size if settings.init is None else settings.init
    w = kept = np.array([written(value) for value in start], object)
    size = rows if settings.batch == "all" else settings.batch
    visits, after_groups, epochs = 0, [], []
    for epoch in range(1, settings.epochs + 1):
        order, updates = list(range(rows)), 0
        rate = written(settings.rate or 1) / (epoch if settings.schedule == "decay" else 1)
        if settings.order in ("shuffled", "random-mistake"):
            order = np.random.RandomState([settings.seed, epoch]).permutation(rows).tolist()
        for first in range(0, rows, size):
            group = order[first : first + size]
            steps = [step for row in group if (step := model.step(w, row)) is not None]
            visits += len(group)
            if steps:
                w, updates = w + rate * sum(steps), updates + 1
                kept = w if mistakes(w) < mistakes(kept) else kept
            after_groups.append(w)
            if steps and settings.order.endswith("mistake"):
                break
        mean = sum(after_groups) / len(after_groups)
        reported = {"classic": w, "averaged": mean, "pocket": kept}[settings.rule]
        epochs.append((visits, updates, mistakes(reported), [float(each) for each in reported]))
        if updates <= settings.tolerate and not settings.all_epochs:
            break
    return epochs
