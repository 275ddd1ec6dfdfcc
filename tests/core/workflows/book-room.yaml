name: book-room
description: Book a meeting room and tell the people who are invited
triggers: [book a room, 订会议室]

inputs:
  day: { description: The day of the meeting }
  people: { type: list }
  size: { type: integer, default: 4 }

steps:
  - id: free
    title: Find a room
    tool: rooms/find_rooms
    with: { day: "{{ day }}", size: "{{ size }}" }
    lookup: true

  - id: elsewhere
    title: Ask where to meet
    when: not free.rooms
    ask: No room is free on {{ day }}. Where instead?
    choices: [Cafe, Online]

  - id: booking
    title: Book it
    tool: rooms/book_room
    with: { room: "{{ elsewhere or free.rooms[0] }}", day: "{{ day }}" }
    compensate:
      tool: rooms/cancel_booking
      with: { id: "{{ booking.id }}" }

  - id: notices
    title: Notify
    for_each: people
    tool: rooms/notify
    with: { person: "{{ item }}", text: "{{ day }}, booking {{ booking.id }}" }

output: Booked {{ elsewhere or free.rooms[0] }} and told {{ people | join(", ") }}.
