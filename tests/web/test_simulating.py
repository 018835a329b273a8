"""What the page is sent of a simulation."""

import time

from ledger.session.session import Session
from ledger.web.simulations import Simulations


def result_of(session, **sent):
    simulations = Simulations()
    job = simulations.find(simulations.start(session, {"runs": 12, **sent})["id"])
    while job.json()["running"]:
        time.sleep(0.01)
    return job.json()["result"]


def charts_of(result):
    return {each["title"]: {bar["label"]: bar["share"] for bar in each["bars"]} for each in result["charts"]}


def test_a_ruling_leads_with_what_it_moves_and_a_prepared_fight_with_how_hard_it_is(path, terminal):
    terminal(
        "encounter Duel rules=srd51", "add Ana hp=9 ac=99 pc", "add Cy hp=1 ac=99 pc", "add Bo hp=1 ac=0",
        "order bo ana cy", "@blow bo attack cy 20 for=1",
    )  # fmt: skip
    with Session(path) as session:
        ruled = result_of(session, ruling="void blow", tactics={"3.1": "idle"})
        assert ruled["head"] == session.head()
        assert next(iter(charts_of(ruled).items())) == (
            "Cy's chance of going down",
            {"As played": 1, "With the ruling": 0},
        )
        assert "void" not in str(ruled)
        for line in ("encounter Next rules=srd51", "add Rat hp=1 ac=0"):
            session.do(line)
        assert ruled["head"] != session.head()
        assert charts_of(result_of(session))["The party's chances"]["The party wins"] == 1
