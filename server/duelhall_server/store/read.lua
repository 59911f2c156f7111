-- Read a room, with its log from a given index on. Returns {} if there is no room, {time} if it is still at
-- the known revision, and otherwise {time, fields, the log's length, items}.
local room_key, log_key = KEYS[1], KEYS[2]
local known, first_item = unpack(ARGV)

if redis.call("EXISTS", room_key) == 0 then
  return {}
end
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if known ~= "" and redis.call("HGET", room_key, "revision") == known then
  return {now}
end
return {
  now, redis.call("HGETALL", room_key), redis.call("LLEN", log_key), redis.call("LRANGE", log_key, first_item, -1)
}
