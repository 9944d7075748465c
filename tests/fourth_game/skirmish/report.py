from gmkit.games.common.display import attack_title, decided
from gmkit.report import Report, Row


def preview(actor, other, plan, house):
    return Report("", attack_title(actor, other, ""), [Row("AC", plan.ac)])


def result(preview, actor, other, plan, outcome):
    hit = outcome.loss > 0
    report = preview._replace(facts={"hit": hit, "loss": outcome.loss})
    return decided(report, "HIT" if hit else "MISS", hit, (outcome.face + plan.bonus, plan.ac))
