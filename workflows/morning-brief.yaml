name: morning-brief
title: Morning brief
title-zh: 晨间简报
description: "Give the morning brief: today's events, what is overdue, what is for today, and what is coming up"
description-zh: 晨间简报：今天的日程，以及逾期的、今天的和即将到期的任务
triggers:
  - give me my morning brief
  - daily briefing
  - 晨间简报
  - 给我今天的简报

# A lookup gives its total and only a page of its tasks, so each list has a lookup of its own.
steps:
  - id: day
    title: Look at the calendar
    title-zh: 查看日程
    tool: get_agenda

  - id: overdue
    title: Find what is overdue
    title-zh: 查找逾期任务
    tool: list_tasks
    with: { view: today, overdue: true }

  - id: today
    title: Find what is for today
    title-zh: 查找今天的任务
    tool: list_tasks
    with: { view: today, overdue: false, sort: due }

  - id: coming
    title: Find what is coming up
    title-zh: 查找即将到期的任务
    tool: list_tasks
    with: { view: upcoming, due_from: tomorrow, due_to: in 7 days, sort: due }

  - id: begun
    title: Find which of those have begun
    title-zh: 查找其中已经开始的任务
    tool: list_tasks
    with: { view: today, due_from: tomorrow, due_to: in 7 days }

  - id: advice
    title: Say where to start
    title-zh: 建议从哪里开始
    when: day.events or overdue.total or today.total or coming.total
    prompt: |
      Open my morning brief with two or three plain sentences: what to do first and why, and
      anything that needs preparing. The lists follow your words, so do not repeat them.
      It is {{ now.weekday }} {{ now.date }}, {{ now.time }}.
      Events today: {{ day.events[:12] }}
      Free time: {{ day.free }}
      Overdue ({{ overdue.total }}): {{ overdue.tasks[:8] }}
      For today ({{ today.total }}): {{ today.tasks[:12] }}
      Due within a week ({{ coming.total }}): {{ coming.tasks[:8] }}
    if_failed: { value: "" }

output: |
  {% set zh = language == "zh" %}
  {% set days = {"Mon": "周一", "Tue": "周二", "Wed": "周三", "Thu": "周四", "Fri": "周五", "Sat": "周六", "Sun": "周日"} %}
  {% set repeated = coming.tasks | selectattr("due", "le", now.date ~ "T24") | list %}
  {% set not_begun = repeated + coming.tasks | rejectattr("start", "defined") | list
    + coming.tasks | selectattr("start", "defined") | selectattr("start", "gt", now.date) | list %}
  {% set worked_on = coming.tasks | selectattr("work_at", "defined") | selectattr("work_at", "le", now.date ~ "T24") | list %}
  {% set ahead = coming.tasks | select("in", not_begun) | reject("in", worked_on) | list %}
  {% set sections = [
    ["已逾期" if zh else "Overdue", overdue.tasks[:10], overdue.total],
    ["今天" if zh else "Today", today.tasks[:10], today.total],
    ["未来 7 天" if zh else "Next 7 days", ahead[:10], coming.distinct | default(coming.total) - begun.total],
  ] %}
  {% if advice %}
  {{ advice }}

  {% elif not overdue.total and not today.total %}
  {{ "今天没有到期的任务，也没有逾期。" if zh else "Nothing is due today, and nothing is overdue." }}

  {% endif %}
  {% if day.events %}
  {% set later = day.more_events.count if day.more_events else 0 %}
  **{{ "日程" if zh else "Calendar" }} ({{ (day.events | length) + later }})**

  {% for event in day.events %}
  {% set begins = event.start[11:16] | clock(now.twelve_hour, language) if ":" in event.start and event.start[:10] == now.date else "" %}
  {% set ends = event.end[11:16] | clock(now.twelve_hour, language) if event.end[:10] == now.date else "" %}
  {% set hours = ("全天" if zh else "All day") if not begins and not ends
    else begins if begins == ends
    else begins ~ "–" ~ ends if begins and ends
    else (begins ~ " 起" if zh else "From " ~ begins) if begins
    else "至 " ~ ends if zh else "Until " ~ ends %}
  - {{ [hours, event.title | plain, event.place | default("") | plain] | select | join(" · ") }}
  {% endfor %}
  {% if later %}
  - {{ "还有 " ~ later ~ " 项" if zh else "and " ~ later ~ " more" }}
  {% endif %}

  {% endif %}
  {% if day.not_refreshed %}
  {{ "以下日历未能刷新，可能不是最新的：" if zh else "These calendars could not be refreshed, and may be out of date: " }}{{ day.not_refreshed | join(", ") | plain }}

  {% endif %}
  {% for heading, tasks, total in sections if total %}
  **{{ heading }} ({{ total }})**

  {% for task in tasks %}
  {% set due = task.falls_on[0] if task.falls_on else task.due | default("") %}
  {% set day = due[:10] if due else now.date %}
  {% set date = "" if day == now.date else day ~ "\u00a0" ~ days[due[-3:]] if zh else due[-3:] ~ "\u00a0" ~ day %}
  {% set time = due[11:16] if ":" in due else "" %}
  {% set time = time if date else time | clock(now.twelve_hour, language) %}
  {% set urgent = ("高优先级" if zh else "high priority") if task.priority == "high" else "" %}
  {% set work = task.work_at[11:16] | clock(now.twelve_hour, language) if task.work_at and task.work_at[:10] == now.date else "" %}
  {% set deadline = (date ~ " " ~ time) | trim %}
  {% set deadline = (deadline ~ " 到期" if zh else "due " ~ deadline) if work and deadline else deadline %}
  - {{ [task.title | plain, work, deadline, task.project | default("") | plain, urgent] | select | join(" · ") }}
  {% endfor %}
  {% set more = total - tasks | length %}
  {% if more %}
  - {{ "还有 " ~ more ~ " 项" if zh else "and " ~ more ~ " more" }}
  {% endif %}

  {% endfor %}
