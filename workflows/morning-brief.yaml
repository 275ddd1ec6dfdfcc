name: morning-brief
description: "Give the morning brief: what is overdue, what is for today, and what is coming up"
description-zh: 晨间简报：逾期的、今天的和即将到期的任务
triggers:
  - give me my morning brief
  - daily briefing
  - 晨间简报
  - 给我今天的简报

steps:
  - id: overdue
    title: Find what is overdue
    title-zh: 查找逾期任务
    tool: list_tasks
    with: { overdue: true }

  - id: due
    title: Find what is due today
    title-zh: 查找今天到期的任务
    tool: list_tasks
    with: { due_from: today, due_to: today, sort: due }

  - id: planned
    title: Find what is planned for today
    title-zh: 查找计划今天做的任务
    tool: list_tasks
    with: { view: today }

  - id: coming
    title: Find what is coming up
    title-zh: 查找即将到期的任务
    tool: list_tasks
    with: { due_from: tomorrow, due_to: in 7 days, sort: due }

  - id: advice
    title: Say where to start
    title-zh: 建议从哪里开始
    when: overdue.total or planned.total or coming.total
    prompt: |
      Open my morning brief with two or three plain sentences: what to do first and why, and
      anything that needs preparing. The lists follow your words, so do not repeat them.
      It is {{ now.weekday }} {{ now.date }}, {{ now.time }}.
      Overdue ({{ overdue.total }}): {{ overdue.tasks[:8] }}
      Due today ({{ due.total }}): {{ due.tasks[:12] }}
      Due within a week ({{ coming.total }}): {{ coming.tasks[:8] }}
    if_failed: { value: "" }

output: |
  {% set zh = language == "zh" %}
  {% set days = {"Mon": "周一", "Tue": "周二", "Wed": "周三", "Thu": "周四", "Fri": "周五", "Sat": "周六", "Sun": "周日"} %}
  {% set months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"] %}
  {% set late = overdue.tasks | map(attribute="id") | list %}
  {% set on_time = due.tasks | rejectattr("id", "in", late) | list %}
  {% set listed = late + (due.tasks + coming.tasks) | map(attribute="id") | list %}
  {% set started = planned.tasks | selectattr("start", "defined") | rejectattr("id", "in", listed) | list %}
  {% set sections = [
    ["已逾期" if zh else "Overdue", overdue.tasks, overdue.total],
    ["今天" if zh else "Today", on_time + started, due.total - due.tasks | length + (on_time + started) | length],
    ["未来 7 天" if zh else "Next 7 days", coming.tasks, coming.total],
  ] %}
  {% if advice %}
  {{ advice }}

  {% elif not overdue.total and not planned.total %}
  {{ "今天没有到期的任务，也没有逾期。" if zh else "Nothing is due today, and nothing is overdue." }}

  {% endif %}
  {% for heading, tasks, total in sections if tasks %}
  **{{ heading }} ({{ total }})**

  {% for task in tasks[:10] %}
  {% set day = task.due[:10] if task.due else now.date %}
  {% set month = day[5:7] | int %}
  {% set date = "" if day == now.date
    else month ~ "月" ~ day[8:] | int ~ "日" ~ days[task.due[-3:]] if zh
    else task.due[-3:] ~ " " ~ day[8:] | int ~ " " ~ months[month - 1] %}
  {% set time = task.due[11:16] if task.due and ":" in task.due else "" %}
  {% set urgent = ("高优先级" if zh else "high priority") if task.priority == "high" else "" %}
  - {{ [task.title | plain, (date ~ " " ~ time) | trim, task.project | default("") | plain, urgent] | select | join(" · ") }}
  {% endfor %}
  {% if total > 10 %}
  - {{ "还有 " ~ (total - 10) ~ " 项" if zh else "and " ~ (total - 10) ~ " more" }}
  {% endif %}

  {% endfor %}
