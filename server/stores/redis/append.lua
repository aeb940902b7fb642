-- Appends an entry if the log still ends where the worker thinks it does.
local log = KEYS[1]
local channel, head, entry, life, is_listening, is_cluster = unpack(ARGV)
local call, try = redis.call, redis.pcall

-- An entry begins with its id. If this very entry is the head, its first reply was lost.
local stored = string.sub(call('LINDEX', log, -1) or '', 1, 16)
if stored == head then
  call('RPUSH', log, entry)
elseif stored ~= string.sub(entry, 1, 16) then
  return 0
end

-- The entry now stands, so nothing may fail the script. STORED says what was refused.
local is_whole = try('PEXPIRE', log, life) == 1
-- Most rooms are on one worker, which has no need to hear its own entries.
local listeners = try('PUBSUB', is_cluster == '1' and 'SHARDNUMSUB' or 'NUMSUB', channel)[2]
if not listeners or listeners > (is_listening == '1' and 1 or 0) then
  local publish = is_cluster == '1' and 'SPUBLISH' or 'PUBLISH'
  local told = try(publish, channel, 'entry ' .. head .. ' ' .. entry)
  is_whole = is_whole and listeners and type(told) == 'number'
end
return is_whole and 1 or redis.error_reply("STORED PEXPIRE, PUBSUB or PUBLISH. Check the user's ACL")
