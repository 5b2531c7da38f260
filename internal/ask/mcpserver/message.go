package mcpserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"
)

// The SDK reads a number through a float64. An id that this would change goes
// through it as a string instead: this mark, and then the id's JSON.
const wrappedID = "\x00"

// readID returns an invalid id unless raw is a string or a number.
func readID(raw json.RawMessage) jsonrpc.ID {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it stays nil
	var readable any
	switch value := value.(type) {
	case string:
		readable = value
		if strings.HasPrefix(value, wrappedID) {
			readable = wrappedID + string(raw)
		}
	case json.Number:
		readable = wrappedID + string(raw)
		if small, err := strconv.ParseInt(string(value), 10, 53); err == nil {
			readable = float64(small)
		}
	}
	id, _ := jsonrpc.MakeID(readable) // it takes all three types
	return id
}

// writtenID is the id as the client wrote it.
func writtenID(id jsonrpc.ID) any {
	if text, _ := id.Raw().(string); strings.HasPrefix(text, wrappedID) {
		return json.RawMessage(text[len(wrappedID):])
	}
	return id.Raw()
}

// decode reads valid JSON. With an error it returns the id to refuse, if there is one.
func decode(data []byte) (jsonrpc.Message, jsonrpc.ID, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil || fields == nil {
		return nil, jsonrpc.ID{}, errors.New("a message must be a JSON object")
	}
	id := readID(fields["id"])
	var version, method string
	params := fields["params"]
	switch {
	case json.Unmarshal(fields["jsonrpc"], &version) != nil || version != "2.0":
		return nil, id, errors.New(`jsonrpc must be "2.0"`)
	case fields["method"] == nil && (fields["result"] != nil || fields["error"] != nil):
		return &jsonrpc.Response{ID: id}, id, nil
	case json.Unmarshal(fields["method"], &method) != nil || method == "":
		return nil, id, errors.New("method must be a method's name")
	case fields["id"] != nil && !id.IsValid():
		return nil, id, errors.New("id must be a string or a number")
	case params != nil && !bytes.ContainsAny(params[:1], "{[n"):
		return nil, id, errors.New("params must be an object")
	}
	return &jsonrpc.Request{ID: id, Method: method, Params: params}, id, nil
}

func encode(response *jsonrpc.Response) ([]byte, error) {
	line, err := jsonrpc.EncodeMessage(response)
	id, isWrapped := writtenID(response.ID).(json.RawMessage)
	if err != nil || !isWrapped {
		return line, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(line, &fields); err != nil {
		return nil, err
	}
	fields["id"] = id
	return json.Marshal(fields)
}

// refusal is the reply to what is no request. An invalid id is written as null.
func refusal(id jsonrpc.ID, code int, cause error) json.RawMessage {
	line, _ := json.Marshal(object{"jsonrpc": "2.0", "id": writtenID(id), "error": object{"code": code, "message": cause.Error()}})
	return line
}

// readCancel returns the call that a cancel names, and leaves that name as the SDK knows it.
func readCancel(cancel *jsonrpc.Request) jsonrpc.ID {
	var params struct{ RequestID json.RawMessage }
	_ = json.Unmarshal(cancel.Params, &params) // a bad one names no call
	id := readID(params.RequestID)
	cancel.Params, _ = json.Marshal(object{"requestId": id.Raw()})
	return id
}

// progressToken returns a call's token as the client wrote it, or nil.
func progressToken(call *jsonrpc.Request) json.RawMessage {
	token := json.RawMessage(gjson.GetBytes(call.Params, "_meta.progressToken").Raw)
	if !readID(token).IsValid() {
		return nil
	}
	return token
}

// A batch gathers the replies to one line of several messages.
type batch struct {
	replies []json.RawMessage
	// open counts the calls that are neither answered nor cancelled, and the line while it is being read.
	open int
}

// add takes the reply to one of those, or nil for none. After the last it
// returns the line to send, if there is anything to say.
func (b *batch) add(reply json.RawMessage) (line []byte) {
	if reply != nil {
		b.replies = append(b.replies, reply)
	}
	b.open--
	if b.open == 0 && len(b.replies) > 0 {
		line, _ = json.Marshal(b.replies) // each is JSON
	}
	return line
}
