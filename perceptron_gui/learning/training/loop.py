"""The one training loop.

It runs as plain Python, on floats or on whole numbers of any size, and `speed/` compiles it.
It can stop and go on after any visit, so that a long run can be watched and cancelled.
"""

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.models.model import Model, Score, Stepper
from perceptron_gui.learning.training.orders import Order
from perceptron_gui.learning.training.plan import Log, Plan


def train(
    learner: Stepper[Score],
    model: Model[Floats, Score],
    order: Order,
    points: Floats,
    labels: Labels,
    w: Floats,
    plan: Plan,
    log: Log,
) -> int:
    """Change the weights `w` in place. Returns the number of epochs that it worked on."""
    visits = updates = 0  # in this call
    first_place, updates_before_epoch = plan.visits_made, -plan.updates_made

    for epoch in range(len(plan.rates)):
        rate = plan.rates[epoch]
        end_place = min(len(labels), first_place + plan.most_visits - visits)
        for place in range(first_place, end_place):
            row = order.row_at(epoch, place)
            x, y = points[row], labels[row]
            visits += 1

            z = model.score(w, x)
            g = learner.step(z, y)
            updated = model.add(w, rate, g, x)  # w ← w + rate·g·x

            if updated:
                log.note_update(updates, visits, row, w)
                updates += 1
                if plan.searching or updates == plan.most_updates:
                    break

        log.note_end(epoch, visits, updates, w)
        settled = updates - updates_before_epoch <= plan.tolerated
        if settled or visits == plan.most_visits or updates == plan.most_updates:
            return epoch + 1
        first_place, updates_before_epoch = 0, updates
    return len(plan.rates)
