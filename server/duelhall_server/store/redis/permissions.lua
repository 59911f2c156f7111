-- Return the commands that this user's ACL forbids. A script that met one would stop with half its work done.
-- Each argument is a command with its own arguments, between spaces.
local forbidden = {}
if redis.acl_check_cmd then
  for _, line in ipairs(ARGV) do
    local words = {}
    for word in string.gmatch(line, "[^ ]+") do
      table.insert(words, word)
    end
    if not redis.acl_check_cmd(unpack(words)) then
      table.insert(forbidden, words[1] == "PUBSUB" and "PUBSUB|" .. words[2] or words[1])
    end
  end
end
return forbidden
