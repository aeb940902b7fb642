-- Replaces some entries and adds others, all at once, if the log still ends at `head`.
-- After the first two, the arguments are pairs of a position, or '' to add, and an entry.
local log = KEYS[1]
local head, life = unpack(ARGV, 1, 2)

local stored = string.sub(redis.call('LINDEX', log, -1) or '', 1, 16)
if stored ~= head then
  return stored == string.sub(ARGV[#ARGV], 1, 16) and 1 or 0
end

for index = 3, #ARGV, 2 do
  if ARGV[index] == '' then
    redis.call('RPUSH', log, ARGV[index + 1])
  else
    redis.call('LSET', log, ARGV[index], ARGV[index + 1])
  end
end
if life ~= '' then
  redis.call('PEXPIRE', log, life)
end
return 1
