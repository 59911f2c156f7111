-- Append a room's next entries and set some of its fields, unless someone else has committed first.
-- Returns Redis's time in milliseconds, or 0 if the room must be read again, or -1 if it is damaged.
local room_key, log_key = KEYS[1], KEYS[2]
local parent, revision = ARGV[1], ARGV[2]
-- These are packed one after another in one argument, which costs less than ten arguments do.
local publish, channel, own_subscriptions, sender, is_replayable, log_length, lifetime,
  overdue_from, overdue_until, item_count = cmsgpack.unpack(ARGV[3])
-- Then come that many log items, and then the names and values of the fields.
local first_item = 4
local first_field = first_item + item_count

-- Redis undoes nothing when a script fails, so whatever can fail comes before the first write.
-- A Redis that is full or read-only refuses that first write, and if it takes it, it takes the rest.
if parent == "" then
  if redis.call("EXISTS", room_key) == 1 then
    return 0
  end
elseif redis.call("HGET", room_key, "revision") ~= parent then
  return 0
elseif redis.call("LLEN", log_key) ~= log_length then
  return -1
end
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
-- A player has run out of time, so the timeout has to be committed in place of this.
if now >= overdue_from and now < overdue_until then
  return 0
end
local subscriptions = redis.call("PUBSUB", publish == "PUBLISH" and "NUMSUB" or "SHARDNUMSUB", channel)[2]

local packed_now = cmsgpack.pack(now)
redis.call("HSET", room_key, "revision", revision, "time", packed_now, unpack(ARGV, first_field))
if parent == "" then
  redis.call("DEL", log_key)
end
for index = first_item, first_field - 1 do
  redis.call("RPUSH", log_key, ARGV[index] .. packed_now)
end
if lifetime ~= "" then
  redis.call("EXPIRE", room_key, lifetime)
  redis.call("EXPIRE", log_key, lifetime)
end
-- Most rooms are served by one process, and it has no need to hear of its own commit.
if subscriptions > own_subscriptions then
  -- The checkpoint holds every deck, and other Redis users may be able to hear a channel. So it is left out,
  -- and a commit that cannot be applied without it is published as a bare request to read the room.
  local published, items = {revision = revision, time = packed_now}, {}
  for index = first_field, #ARGV, 2 do
    if ARGV[index] ~= "room" then
      published[ARGV[index]] = ARGV[index + 1]
    end
  end
  for index = 1, item_count do
    items[index] = ARGV[first_item + index - 1] .. packed_now
  end
  redis.call(publish, channel, is_replayable and sender .. cmsgpack.pack({parent, published, items}) or sender)
end
return now
