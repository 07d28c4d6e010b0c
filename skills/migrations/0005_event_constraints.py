from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_remove_entry_waiting"),
        ("skills", "0004_repair_events"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("away", "away"),
                    ("new return", "new return"),
                    ("back", "back"),
                    ("dead", "dead"),
                    ("retired", "retired"),
                    ("raised", "raised"),
                    ("gold", "gold"),
                    ("lesson", "lesson"),
                    ("pause", "pause"),
                    ("resume", "resume"),
                    ("abandon", "abandon"),
                    ("teacher", "teacher"),
                    ("lengthen", "lengthen"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="skilllevel",
            name="source",
            field=models.CharField(
                choices=[("opening", "opening"), ("referee", "referee"), ("pick", "pick")], max_length=12
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "kind__in",
                        [
                            "away",
                            "new return",
                            "back",
                            "dead",
                            "retired",
                            "raised",
                            "gold",
                            "lesson",
                            "pause",
                            "resume",
                            "abandon",
                            "teacher",
                            "lengthen",
                        ],
                    )
                ),
                name="event_kind_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("course", None),
                    ("kind__in", ["pause", "resume", "abandon", "teacher", "lengthen", "gold"]),
                    _connector="OR",
                ),
                name="event_may_hold_course",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("course", None), _negated=True),
                    models.Q(("kind__in", ["pause", "resume", "abandon", "teacher", "lengthen"]), _negated=True),
                    _connector="OR",
                ),
                name="event_must_hold_course",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("skill", None), ("kind__in", ["lesson"]), _connector="OR"),
                name="event_may_hold_skill",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("skill", None), _negated=True),
                    models.Q(("kind__in", ["lesson"]), _negated=True),
                    _connector="OR",
                ),
                name="event_must_hold_skill",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("until", None), ("kind__in", ["away", "new return"]), _connector="OR"),
                name="event_may_hold_until",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount", 0), ("kind__in", ["lengthen", "gold"]), _connector="OR"),
                name="event_may_hold_amount",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("amount", 0), _negated=True),
                    models.Q(("kind__in", ["lengthen"]), _negated=True),
                    _connector="OR",
                ),
                name="event_must_hold_amount",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("teacher", None), ("teacher_name", ""), ("teacher_rank", 0)),
                    ("kind__in", ["teacher", "lesson"]),
                    _connector="OR",
                ),
                name="event_may_hold_teacher",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("teacher", None), ("teacher_name", ""), ("teacher_rank", 0), _negated=True),
                    models.Q(("kind__in", ["teacher"]), _negated=True),
                    _connector="OR",
                ),
                name="event_must_hold_teacher",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("until", None), ("until__gt", models.F("day")), _connector="OR"),
                name="event_ends_after_it_begins",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("amount__gte", 0), models.Q(("kind__in", ["lengthen"]), _negated=True), _connector="OR"
                ),
                name="event_never_shortens",
            ),
        ),
    ]
